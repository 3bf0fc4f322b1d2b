find_package(OpenSSL REQUIRED)

cotile_test(system cotile::sdk cotile::exchange ${STORM_LIBRARY} OpenSSL::SSL cotile::store cotile::access cotile::api)
target_sources(system_test PRIVATE ../support/command.cpp ../support/relay.cpp ../support/server_process.cpp)
set_source_files_properties(../support/command.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_PROGRAMS_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_source_files_properties(bot_test.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/client/examples")
add_dependencies(system_test cotile cotile-server island)
set_source_files_properties(stored_fixture_test.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_STORES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/stores")

add_library(failing_sync MODULE ../support/failing_sync.cpp)
set_target_properties(failing_sync PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(system_test failing_sync)
