#pragma once

// What lies under the pointer.

#include <vector>

#include "common/map/map.hpp"
#include "common/map/outline.hpp"

namespace cotile {

// `point` is in the pixels of the object's layer. The object counts as larger by `slack` on every side.
bool is_hit(const Object& object, ExactPoint point, double slack);

struct CellPatch {
  CellRect extent;
  std::vector<bool> covered;  // For each cell of the extent, row by row.
};

// The cell, and all cells in `within` that connect to it by their sides and show the same. Empty if the cell
// is not in `within`.
CellPatch patch_at(const TileLayer& layer, Cell start, CellRect within,
                   const std::optional<Stagger>& stagger);

}  // namespace cotile
