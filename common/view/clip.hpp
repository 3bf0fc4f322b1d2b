#pragma once

#include <cstdint>
#include <optional>

#include "common/map/core/geometry.hpp"

namespace cotile {

struct Flips {
  bool x = false;
  bool y = false;

  friend bool operator==(Flips, Flips) = default;
};

// The six numbers that draw the visible part of an unscaled tile or sprite.
struct Clipped {
  PixelRect source;  // Where the part starts in the image, and its size.
  Pixel screen;      // Where it lands, from the viewport's top left.

  friend bool operator==(Clipped, Clipped) = default;
};

// Nothing if no pixel is visible. `position` and `viewport` are in map pixels. The part of a flipped sprite
// is still to be drawn flipped: what the screen's left edge cuts off is the right of its source.
constexpr std::optional<Clipped> clip(PixelRect source, Pixel position, PixelRect viewport,
                                      Flips flips = {}) {
  const PixelRect whole{position.x, position.y, source.width, source.height};
  const PixelRect visible = intersection(whole, viewport);
  if (visible.empty()) return std::nullopt;

  const std::int32_t skipped_x = flips.x ? whole.right() - visible.right() : visible.x - whole.x;
  const std::int32_t skipped_y = flips.y ? whole.bottom() - visible.bottom() : visible.y - whole.y;
  return Clipped{.source = {source.x + skipped_x, source.y + skipped_y, visible.width, visible.height},
                 .screen = {visible.x - viewport.x, visible.y - viewport.y}};
}

}  // namespace cotile
