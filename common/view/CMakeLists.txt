cotile_library(view SOURCES cell_tiles.cpp draw_list.cpp PUBLIC cotile::map)
