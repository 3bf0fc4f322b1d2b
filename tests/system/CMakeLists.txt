cotile_test(system cotile::sdk cotile::formats)
target_sources(system_test PRIVATE ../support/command.cpp ../support/server_process.cpp)
set_source_files_properties(../support/command.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_PROGRAMS_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(system_test cotile cotile-server)
