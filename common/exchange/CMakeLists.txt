find_package(LibArchive REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

cotile_library(exchange
  SOURCES check_map.cpp corner_grid.cpp csv.cpp import.cpp placeholder.cpp warcraft.cpp zip.cpp
  PUBLIC cotile::formats
  PRIVATE cotile::proto cotile::starter cotile::tiled LibArchive::LibArchive ${CSV_LIBRARY})
