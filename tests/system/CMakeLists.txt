cotile_test(system cotile::sdk cotile::formats ${STORM_LIBRARY} cotile::store cotile::access cotile::api)
cotile_test_on_postgres(system Bot*:*Teamwork*:Comments.*:Forks.Second*:Sync.Renames*:Sync.Both*)
set_source_files_properties(bots/bot_test.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/client/examples")
add_dependencies(system_test cotile cotile-server island)

add_library(failing_disk MODULE ../support/failing_disk.cpp)
set_target_properties(failing_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(system_test failing_disk)
