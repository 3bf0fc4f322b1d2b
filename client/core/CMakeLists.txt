cotile_library(core
  SOURCES outbox.cpp prediction.cpp replica.cpp tracked_map.cpp
  PUBLIC cotile::map)
