#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/image/image.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

// The largest image that is read: 256 MB once decoded.
inline constexpr std::int64_t image_pixels_max = std::int64_t{8'192} * 8'192;

// The longest side of an image that is read or written. This is also libpng's default limit.
inline constexpr std::int32_t image_side_max = 1'000'000;

// Its message names the cause and the remedy, for the person who supplied the file or asked for the picture.
class ImageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Reads any colour type and depth, interlaced or not. Gamma and colour profiles are ignored, as game engines
// ignore them, so pixels keep their stored values. Throws ImageError.
Image decode_png(std::string_view png);

// Validates a PNG file as decode_png() would, but holds only one row in memory.
PixelSize check_png(std::string_view png);

std::string encode_png(const Image& image);

// Writes a picture of any size in bounded memory. `band` is called for one range of rows after another, and
// returns an image of that size. Throws ImageError if the stream fails.
void write_png(std::ostream& out, PixelSize size, const std::function<Image(PixelRect rows)>& band);

}  // namespace cotile
