#pragma once

// Strokes on a cell grid, whose footprints count cells.

#include <functional>
#include <optional>

#include "common/map/map.hpp"
#include "common/map/tools/stroke.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile {

// Cells must come in reading order.
void add_cell(Footprint& footprint, Cell cell, TerrainId terrain);

// Both brushes count cells. As footprint_of(), it is clipped, and there is none if it is too large.
std::optional<Footprint> cell_footprint_of(const Stroke& stroke, const TileLayer& grid, CellRect bounds);

// The part of the footprint whose cells hold the terrain.
Footprint part_holding(TerrainId terrain, const Footprint& cells, const TileLayer& grid);

// A cell has a plain tile or a cell terrain. This is the write that takes away the one that `write` replaces.
TileWrite displaced_by(const TileWrite& write, const Map& map);

// As for a TileEdit. On a cell grid it ends the overrides on and beside the terrain, and writes its own tiles
// as variants.
void for_each_chunk(const TileWrite& write, const Map& map,
                    const std::function<void(ChunkPosition, Runs)>& visit);

}  // namespace cotile
