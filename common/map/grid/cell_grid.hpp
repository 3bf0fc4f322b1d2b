#pragma once

// Each tile layer has a second grid, its cell grid, whose corner x,y holds the cell terrain of cell x,y. It
// has an id of its own and is otherwise a layer like any other, so logs, undo, deltas and checksums need not
// know of it.

#include <cstdint>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

inline constexpr std::uint32_t cell_grid_bit = 0x8000'0000;

// An import leaves an override on a cell grid where the file has another tile than the terrain gives. A
// stroke beside it puts this in its place. Removing it would hide it from later strokes, and undoing the
// first would leave a seam.
inline constexpr Tile ended_override = no_tile;

// A paste sets this bit in the overrides that it brings. They count only while they fit their cell's mask,
// since a stroke that was made while the paste was undone cannot have ended them.
inline constexpr std::uint32_t variant_bit = 0x1000'0000;

constexpr LayerId cell_grid_of(LayerId layer) {
  return LayerId{raw(layer) | cell_grid_bit};
}

constexpr bool is_cell_grid(LayerId grid) {
  return (raw(grid) & cell_grid_bit) != 0;
}

constexpr LayerId owner_of(LayerId grid) {
  return LayerId{raw(grid) & ~cell_grid_bit};
}

// The grid's points that belong to these cells.
constexpr CornerRect points_of(LayerId grid, CellRect cells) {
  return is_cell_grid(grid) ? CornerRect{cells.x, cells.y, cells.width, cells.height} : corners_of(cells);
}

// The grid's points that decide which tiles these cells show.
constexpr CornerRect points_seen_from(LayerId grid, CellRect cells) {
  return points_of(grid, is_cell_grid(grid) ? grown(cells, 1) : cells);
}

}  // namespace cotile
