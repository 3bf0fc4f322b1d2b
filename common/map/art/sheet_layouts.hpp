#pragma once

// Where each layout has its tiles.

#include <cstdint>
#include <span>
#include <vector>

#include "common/map/art/sheet.hpp"

namespace cotile {

struct Arrangement {
  SheetLayout layout;
  const char* name;
  TerrainKind kind;
  std::int32_t columns;
  std::int32_t rows;
  std::span<const std::int16_t> masks;  // Row by row; negative for no tile. Empty if all tiles are composed.
};

// A layout may have several.
std::span<const Arrangement> arrangements();

// With columns and rows in place of pixels, in no order. A layout may lack shapes.
std::vector<SheetTile> tiles_of(const Arrangement& arrangement);

// Adds a tile for each mask that has none: from the quarters of other tiles if it can, and else the likest
// tile. There must be at least one.
void add_missing_shapes(std::vector<SheetTile>& tiles, TerrainKind kind);

}  // namespace cotile
