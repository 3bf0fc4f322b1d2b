#include "common/image/blending.hpp"

#include <algorithm>
#include <cmath>

namespace cotile {
namespace {

// Both channels run from 0 to 1.
double blended_channel(double top, double bottom, Blend mode) {
  switch (mode) {
    case Blend::normal:
      return top;
    case Blend::add:
      return std::min(top + bottom, 1.0);
    case Blend::multiply:
      return top * bottom;
    case Blend::screen:
      return top + bottom - (top * bottom);
    case Blend::darken:
      return std::min(top, bottom);
    case Blend::lighten:
      return std::max(top, bottom);
    case Blend::difference:
      return std::abs(top - bottom);
    case Blend::exclusion:
      return top + bottom - (2 * top * bottom);
    case Blend::color_dodge:
      return bottom == 0 ? 0 : bottom / std::max(1 - top, bottom);
    case Blend::color_burn:
      return bottom == 1 ? 1 : 1 - ((1 - bottom) / std::max(top, 1 - bottom));
    case Blend::overlay:
    case Blend::hard_light: {
      const double deciding = mode == Blend::overlay ? bottom : top;
      return deciding <= 0.5 ? 2 * top * bottom : 1 - (2 * (1 - top) * (1 - bottom));
    }
    case Blend::soft_light:
      break;
  }
  if (top <= 0.5) return bottom - ((1 - (2 * top)) * bottom * (1 - bottom));
  const double lifted = bottom <= 0.25 ? ((((16 * bottom) - 12) * bottom) + 4) * bottom : std::sqrt(bottom);
  return bottom + (((2 * top) - 1) * (lifted - bottom));
}

}  // namespace

Rgba blended(Rgba top, Rgba bottom, Blend mode) {
  const auto mix = [&](std::uint8_t above, std::uint8_t below) {
    const double full = 255 * blended_channel(above / 255.0, below / 255.0, mode);
    return static_cast<std::uint8_t>(
        std::lround(std::lerp(static_cast<double>(above), full, bottom.alpha / 255.0)));
  };
  return over({mix(top.red, bottom.red), mix(top.green, bottom.green), mix(top.blue, bottom.blue), top.alpha},
              bottom);
}

}  // namespace cotile
