cotile_library(meter
  SOURCES limits.cpp process.cpp tally.cpp
  PUBLIC cotile::proto)
