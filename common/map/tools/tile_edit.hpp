#pragma once

#include <functional>
#include <vector>

#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/grid/tile_layer.hpp"

namespace cotile {

// What an erasure or a paste does to one layer. Unlike paint, it leaves the tiles of the cells round it:
// a cell loses its override only if all four of its corners are covered, or if it is among `tiles`.
struct TileEdit {
  Footprint corners;
  std::vector<Override> tiles;  // In reading order, with cells that count from the map's origin.

  [[nodiscard]] bool empty() const { return corners.empty() && tiles.empty(); }

  friend bool operator==(const TileEdit&, const TileEdit&) = default;
};

struct TileWrite {
  LayerId layer;  // Or its cell grid.
  TileEdit edit;  // Inside the map's bounds.
};

// Calls `visit` once for each chunk that it changes, with its share as runs.
void for_each_chunk(const TileEdit& edit, const std::function<void(ChunkPosition, Runs)>& visit);

void apply(const TileEdit& edit, TileLayer& layer);

// Drops what lies outside the cells.
void clip(TileEdit& edit, CellRect bounds, LayerId grid = {});

bool reads_before(Override a, Override b);

// A brush that covers nothing but plain tiles removes only those, and leaves the terrain under them.
TileEdit erasure(const TileLayer& layer, Footprint corners, bool by_brush);

// Adds the removal of the layer's overrides in `cells` that would hide one of the edit's corners.
void uncover(TileEdit& edit, const TileLayer& layer, CellRect cells);

// In reading order.
std::vector<Override> overrides_in(const TileLayer& layer, CellRect cells);

}  // namespace cotile
