#pragma once

// Footprints of the tools that ignore what the map holds. Each is clipped to `bounds`, so it may be empty,
// and there is none if what remains is more than edit_corners_max.

#include <cstdint>
#include <optional>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"

namespace cotile {

enum class BrushShape : std::uint8_t { square, circle, diamond };

struct Brush {
  BrushShape shape = BrushShape::square;
  std::int32_t size = 1;  // 1 to brush_size_max.
  TerrainId terrain{};
};

// The brush set down at every point of a line that steps only along edges, the same in either direction.
// With `from` equal to `to` it is set down once.
std::optional<Footprint> brush_footprint(const Brush& brush, Corner from, Corner to, CornerRect bounds);

// The same, with a size that counts cells. All four corners of each are set.
std::optional<Footprint> brush_footprint(const Brush& brush, Cell from, Cell to, CornerRect bounds);

std::optional<Footprint> rectangle_footprint(CellRect cells, TerrainId terrain, CornerRect bounds);

}  // namespace cotile
