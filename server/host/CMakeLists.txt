find_package(Boost 1.81 REQUIRED)
find_package(spdlog REQUIRED GLOBAL)
find_package(Threads REQUIRED)

cotile_library(host
  SOURCES backups.cpp event_loop.cpp host.cpp janitor.cpp open_room.cpp rooms.cpp store_threads.cpp
  PUBLIC cotile::room cotile::store
  PRIVATE cotile::access Boost::headers spdlog::spdlog Threads::Threads)
