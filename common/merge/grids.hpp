#pragma once

// Comparing and setting the corners and overrides of a grid one by one.

#include <functional>
#include <vector>

#include "common/map/map.hpp"

namespace cotile {

struct GridDifference {
  std::vector<Corner> corners;
  std::vector<Cell> tiles;  // The cells with another override.

  [[nodiscard]] bool empty() const { return corners.empty() && tiles.empty(); }
};

// The map's grid, or one that nobody has painted, if the map lacks it.
const TileLayer& grid_in(const Map& map, LayerId grid, const TileLayer& unpainted);

// `outline` gives the tiles their current numbers.
GridDifference grid_difference(const TileLayer& one, const TileLayer& other, const Outline& outline);

// Unlike a stroke, these leave all else as it is.
void set_corner(TileLayer& grid, Corner corner, TerrainId terrain);
void set_tile(TileLayer& grid, Cell cell, Tile tile);

}  // namespace cotile
