find_package(CLI11 REQUIRED)

add_executable(claims_bench
  claim.cpp editor.cpp main.cpp report.cpp stage.cpp workloads.cpp
  cells.cpp clipping.cpp deltas.cpp growth.cpp idle.cpp library.cpp nodes.cpp
  people.cpp project.cpp size.cpp store.cpp sync.cpp
  ${PROJECT_SOURCE_DIR}/tests/system/raw_client.cpp)
target_link_libraries(claims_bench
  PRIVATE cotile::sdk cotile::image cotile::starter cotile::store cotile::view test_support CLI11::CLI11)
add_dependencies(claims_bench cotile cotile-server)
