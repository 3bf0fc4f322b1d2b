#pragma once

#include <algorithm>
#include <cstdint>

#include "common/map/core/geometry.hpp"
#include "common/map/core/limits.hpp"
#include "cotile/v1/map.pb.h"

namespace cotile {

// Clients may ask for any rectangle, such as "everything". This is the part where a map can be.
inline CellRect requested_cells(const v1::Rect& cells) {
  const auto clamp = [](std::int64_t coordinate) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(coordinate, -coordinate_max, coordinate_max));
  };
  const std::int32_t left = clamp(cells.x());
  const std::int32_t top = clamp(cells.y());
  const std::int32_t right = clamp(std::int64_t{cells.x()} + cells.width());
  const std::int32_t bottom = clamp(std::int64_t{cells.y()} + cells.height());
  return {left, top, right - left, bottom - top};
}

}  // namespace cotile
