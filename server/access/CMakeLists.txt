cotile_library(access
  SOURCES rights.cpp tokens.cpp
  PUBLIC cotile::proto
  PRIVATE cotile::store)
