find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(bench_load
  clients.cpp cotile_dialect.cpp ingest.cpp main.cpp raw_dialect.cpp room.cpp socket.cpp strokes.cpp viewer.cpp)
target_link_libraries(bench_load PRIVATE cotile::messages cotile::map CLI11::CLI11 fmt::fmt)

add_executable(bench_raw raw_server.cpp)

add_executable(bench_join cotile_join.cpp strokes.cpp)
target_link_libraries(bench_join PRIVATE cotile::sdk)
