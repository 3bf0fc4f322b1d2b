#pragma once

#include <optional>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/grid/tile_layer.hpp"

namespace cotile {

// The corner at `start`, and all of its terrain that is joined to it by edges without leaving `bounds`.
// The footprint is empty if `start` lies outside, and there is none if it is more than
// edit_corners_max or fill_spans_max.
std::optional<Footprint> fill_footprint(const TileLayer& layer, Corner start, TerrainId terrain,
                                        CornerRect bounds);

}  // namespace cotile
