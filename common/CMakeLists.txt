add_subdirectory(map)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(view)
  add_subdirectory(formats)
  add_subdirectory(starter)
  add_subdirectory(exchange)
endif()
