#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>

#include "common/formats/tiled/cell_data.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// Tiled layers, lowest first. Each covers the map's bounds.
using Stack = std::span<const Tiles>;

// The number of the first tile of each terrain's sheet. The others follow in the sheet's order.
using SheetNumbers = std::map<TerrainId, std::uint32_t>;

// What a tile says of the terrain under it: either its corners, or its cell terrain.
struct TileMeaning {
  CellCorners corners{};
  TerrainId cell_terrain = no_terrain;
};

// By tile number. Plain tiles have no entry.
using TileMeanings = std::unordered_map<std::uint32_t, TileMeaning>;

// If a tile is in several Wang sets, the set that covers most cells of the stack wins, and a corner set wins
// a tie.
TileMeanings meanings_of_tiles(Stack stack, const Outline& outline, const SheetNumbers& sheets);

}  // namespace cotile::tiled
