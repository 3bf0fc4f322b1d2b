#pragma once

#include <cstdint>
#include <optional>

#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/grid/tile_layer.hpp"
#include "common/map/tools/brush.hpp"

namespace cotile {

enum class StrokeTool : std::uint8_t { cell_brush, corner_brush, rectangle, fill };

// One use of a tool. Coordinates count cells for the cell brush and the rectangle, and otherwise corners.
// Callers keep them within limits.hpp.
struct Stroke {
  StrokeTool tool = StrokeTool::cell_brush;
  Brush brush;  // A rectangle and a fill use only its terrain.
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t to_x = 0;  // Where a drag ends, or the cell at a rectangle's opposite corner. A fill has none.
  std::int32_t to_y = 0;
};

// Clipped to the corners of `bounds`, so it may be empty. Nothing if it is more than edit_corners_max.
std::optional<Footprint> footprint_of(const Stroke& stroke, const TileLayer& layer, CellRect bounds);

}  // namespace cotile
