#pragma once

#include <span>
#include <vector>

#include "common/image/image.hpp"
#include "common/view/draw_list.hpp"

namespace cotile::web {

// Unlike an Image it has premultiplied alpha, so that laying one over another needs no division.
struct Bitmap {
  PixelSize size;
  std::vector<Rgba> pixels;  // Row by row, and then transparent ones up to a multiple of four.

  // Makes it transparent, at this size.
  void reset(PixelSize next);
};

// What the draw shows from 0,0 to `extent`, shrunk to `size`. Its blend mode is left for `lay`.
Bitmap rasterise(const Draw& draw, const Image& art, PixelSize extent, PixelSize size);

// `position` is that of the top bitmap's top left. It may reach beyond the bottom one.
void lay(const Bitmap& top, Bitmap& bottom, Pixel position, Blend blend);

// In the normal blend mode, for a multiple of four pixels.
void lay_fours(std::span<const Rgba> top, Rgba* bottom);

// The bitmap must fit.
void copy_to(Image& image, const Bitmap& bitmap, Pixel position);

}  // namespace cotile::web
