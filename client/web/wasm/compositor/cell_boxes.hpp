#pragma once

#include <array>
#include <cstddef>

#include "common/map/projection.hpp"

namespace cotile::web {

// The box of each cell in pixels, more quickly than by projecting each. Every kind of grid repeats after two
// cells.
class CellBoxes {
 public:
  explicit CellBoxes(const Outline& outline) {
    const auto box_of = [&](std::int32_t x, std::int32_t y) { return pixels_of({x, y, 1, 1}, outline); };
    first_ = {box_of(0, 0), box_of(1, 0), box_of(0, 1), box_of(1, 1)};
    across_ = {box_of(2, 0).x - first_[0].x, box_of(2, 0).y - first_[0].y};
    down_ = {box_of(0, 2).x - first_[0].x, box_of(0, 2).y - first_[0].y};
  }

  [[nodiscard]] PixelRect of(Cell cell) const {
    PixelRect box = first_[static_cast<std::size_t>((cell.x & 1) + (2 * (cell.y & 1)))];
    const Cell repeats{cell.x >> 1, cell.y >> 1};
    box.x += (repeats.x * across_.x) + (repeats.y * down_.x);
    box.y += (repeats.x * across_.y) + (repeats.y * down_.y);
    return box;
  }

 private:
  std::array<PixelRect, 4> first_;
  Pixel across_;
  Pixel down_;
};

}  // namespace cotile::web
