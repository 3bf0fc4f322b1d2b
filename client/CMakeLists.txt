add_subdirectory(core)
add_subdirectory(sdk)
add_subdirectory(cli)
add_subdirectory(examples)

if(COTILE_SERVER)
  add_subdirectory(web)
endif()
