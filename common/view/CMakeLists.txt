cotile_library(view SOURCES cell_tiles.cpp corner_lookup.cpp draw_list.cpp layers.cpp PUBLIC cotile::map)
