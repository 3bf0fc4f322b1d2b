#pragma once

#include <span>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"

namespace cotile {

// `terrains` has one entry for each corner of `area`, row by row; skipped_corner leaves a corner as it is.
// The footprint is clipped to `bounds`.
Footprint block_footprint(CornerRect area, std::span<const TerrainId> terrains, CornerRect bounds);

}  // namespace cotile
