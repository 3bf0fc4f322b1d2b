#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

#include "common/view/draw_list.hpp"

namespace cotile {

// The rule for which pixel of its image a draw shows at each point of the screen.
class Sampler {
 public:
  explicit Sampler(const Draw& draw)
      : source_(draw.source), target_(placed_target(draw)), flips_(draw.flips), rotation_(draw.rotation) {
    const double radians = std::fmod(rotation_, 360) * std::numbers::pi / 180;
    // Exact at right angles, where a rounding error would double or drop a row of pixels.
    const bool is_right_angle = std::fmod(rotation_, 90) == 0;
    cos_ = is_right_angle ? std::round(std::cos(radians)) : std::cos(radians);
    sin_ = is_right_angle ? std::round(std::sin(radians)) : std::sin(radians);
  }

  // Art that is neither scaled nor rotated lies on whole pixels. Tiled rounds a half to the right and down.
  static ScreenRect placed_target(const Draw& draw) {
    const auto [x, y, width, height] = draw.target;
    const bool is_as_drawn = draw.rotation == 0 && width == draw.source.width && height == draw.source.height;
    return is_as_drawn ? ScreenRect{std::floor(x + 0.5), std::floor(y + 0.5), width, height} : draw.target;
  }

  // The pixels of the screen that it may reach.
  [[nodiscard]] PixelRect extent() const {
    const auto [x, y, width, height] = target_;
    return extent_of({.x = x, .y = y, .width = width, .height = height, .rotation = rotation_});
  }

  // Nothing if the draw does not cover the point.
  [[nodiscard]] std::optional<Pixel> at(ExactPoint point) const {
    const double right = point.x - (target_.x + (target_.width / 2));
    const double down = point.y - (target_.y + (target_.height / 2));
    const double x = (right * cos_) + (down * sin_) + (target_.width / 2);
    const double y = (down * cos_) - (right * sin_) + (target_.height / 2);
    if (x < 0 || x >= target_.width || y < 0 || y >= target_.height) return std::nullopt;
    return flipped(source_, flips_,
                   {static_cast<std::int32_t>(x * source_.width / target_.width),
                    static_cast<std::int32_t>(y * source_.height / target_.height)});
  }

  // The pixel of the image that lies at this offset from the top left of the source, once that is flipped.
  static Pixel flipped(PixelRect source, Flips flips, Pixel offset) {
    return {flips.x ? source.right() - 1 - offset.x : source.x + offset.x,
            flips.y ? source.bottom() - 1 - offset.y : source.y + offset.y};
  }

 private:
  PixelRect source_;
  ScreenRect target_;
  Flips flips_;
  double rotation_;
  double cos_ = 1;
  double sin_ = 0;
};

}  // namespace cotile
