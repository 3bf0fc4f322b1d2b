#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "common/image/png.hpp"

namespace cotile {

// A square image that does not compress, so its file has about four bytes for each pixel.
inline std::string png_of_noise(std::int32_t side) {
  std::minstd_rand random(1);
  const auto byte = [&] { return static_cast<std::uint8_t>(random() >> 8U); };
  Image image({side, side});
  for_each_point(image.rect(), [&](Pixel pixel) { image.at(pixel) = {byte(), byte(), byte(), byte()}; });
  return encode_png(image);
}

}  // namespace cotile
