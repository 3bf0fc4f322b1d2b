#pragma once

#include <cstdint>
#include <vector>

#include "common/map/map.hpp"
#include "common/view/cell_tiles.hpp"

namespace cotile {

struct TileOnCell {
  Cell cell;
  CellTile tile;
};

// What these cells of a tile layer show, back to front. Tiles stop at the map's bounds.
std::vector<TileOnCell> tiles_on(const Map& map, const Layer& layer, CellRect cells);

// How many pixels past its cell a tile can reach.
std::int32_t overhang(const Outline& outline);

}  // namespace cotile
