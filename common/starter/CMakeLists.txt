find_package(fmt REQUIRED)

cotile_library(starter
  SOURCES canvas.cpp demo_island.cpp houses.cpp nature.cpp props.cpp sheet_art.cpp starter.cpp terrains.cpp
  PUBLIC cotile::map
  PRIVATE cotile::formats fmt::fmt)

# Fused multiply-adds round differently, and the art must come out the same on every processor.
target_compile_options(cotile_starter PRIVATE -ffp-contract=off)
