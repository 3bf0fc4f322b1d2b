add_subdirectory(core)
add_subdirectory(sdk)
add_subdirectory(cli)
add_subdirectory(examples)
