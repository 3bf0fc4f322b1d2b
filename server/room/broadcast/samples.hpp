#pragma once

// A coarse picture of a tile layer: every corner whose x and y are multiples of a step.

#include <cstdint>
#include <vector>

#include "common/map/core/geometry.hpp"
#include "common/map/grid/tile_layer.hpp"

namespace cotile {

namespace unit {
struct Samples;
}  // namespace unit

// Sample x,y is corner x * step, y * step.
using SampleRect = Rect<unit::Samples>;

// All zeros if there are none. The step is positive.
SampleRect samples_within(CornerRect corners, std::int32_t step);

// Row by row. Chunks that nobody painted are not visited.
std::vector<TerrainId> take_samples(const TileLayer& layer, SampleRect samples, std::int32_t step);

}  // namespace cotile
