find_package(CLI11 REQUIRED)

set(support ${PROJECT_SOURCE_DIR}/tests/support)
add_executable(claims_bench
  claim.cpp editor.cpp main.cpp report.cpp stage.cpp workloads.cpp
  clipping.cpp growth.cpp idle.cpp library.cpp people.cpp size.cpp
  ${support}/command.cpp ${support}/server_process.cpp ${PROJECT_SOURCE_DIR}/tests/system/raw_client.cpp)
set_source_files_properties(${support}/command.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_PROGRAMS_FOLDER="${PROJECT_BINARY_DIR}/bin")
target_include_directories(claims_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(claims_bench PRIVATE cotile::sdk cotile::formats cotile::starter cotile::view CLI11::CLI11)
add_dependencies(claims_bench cotile cotile-server)
