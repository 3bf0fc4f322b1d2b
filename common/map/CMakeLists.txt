cotile_library(map
  SOURCES block.cpp brush.cpp chunk.cpp delta.cpp fill.cpp footprint.cpp locks.cpp map.cpp object.cpp
          outline.cpp projection.cpp runs.cpp scenery.cpp sheet.cpp stroke.cpp tile_layer.cpp tileset.cpp)
