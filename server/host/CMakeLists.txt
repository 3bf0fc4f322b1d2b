find_package(Boost 1.81 REQUIRED)
find_package(Threads REQUIRED)

cotile_library(host
  SOURCES backup_schedule.cpp backups.cpp event_loop.cpp host.cpp janitor.cpp moving.cpp node.cpp open_room.cpp
          rooms.cpp workers.cpp writer.cpp
  PUBLIC cotile::room cotile::store
  PRIVATE cotile::access Boost::headers spdlog::spdlog Threads::Threads)
