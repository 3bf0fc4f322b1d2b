#pragma once

// PNG files whose pixels say which art they came from.

#include <cstdint>
#include <string>

#include "common/image/png.hpp"

namespace cotile {

inline constexpr std::int32_t art_tile_side = 8;

// Every pixel has `shade` as its red, and its tile's column and row as its green and blue.
inline std::string tiles_png(std::int32_t columns, std::int32_t rows, std::uint8_t shade) {
  Image image({columns * art_tile_side, rows * art_tile_side});
  for_each_point(image.rect(), [&](Pixel pixel) {
    image.at(pixel) = {shade, static_cast<std::uint8_t>(pixel.x / art_tile_side),
                       static_cast<std::uint8_t>(pixel.y / art_tile_side), 255};
  });
  return encode_png(image);
}

}  // namespace cotile
