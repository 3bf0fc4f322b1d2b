#pragma once

// Drawing primitives. Each blends its colour over the image, and clips to it.

#include <initializer_list>
#include <string_view>

#include "common/image/image.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile::art {

void dot(Image& image, Pixel pixel, Rgba colour);
void box(Image& image, PixelRect rect, Rgba colour);
void line(Image& image, Pixel from, Pixel to, Rgba colour);
void oval(Image& image, PixelRect rect, Rgba colour);
void paste(Image& image, Pixel at, const Image& part);

// In each row of the picture, a digit picks one of the colours and a space leaves a gap.
void stamp(Image& image, Pixel at, std::initializer_list<std::string_view> picture,
           std::initializer_list<Rgba> colours);

// Draws an outline around everything drawn so far.
void outline(Image& image, Rgba colour);

// Puts an oval shadow under everything drawn so far.
void ground_shadow(Image& image, PixelRect rect);

// Visits the pixels of the oval that fills `rect`, each with its offset from the centre, from -1 to 1.
template <typename Visit>
void for_each_in_oval(PixelRect rect, Visit visit) {
  for_each_point(rect, [&](Pixel pixel) {
    const double right = (((2.0 * (pixel.x - rect.x)) + 1) / rect.width) - 1;
    const double down = (((2.0 * (pixel.y - rect.y)) + 1) / rect.height) - 1;
    if ((right * right) + (down * down) <= 1) visit(pixel, right, down);
  });
}

// How much light a rounded thing catches at that offset from its centre, from -1 to 1.
constexpr double lit(double right, double down) {
  return (-0.55 * right) - (0.83 * down);
}

}  // namespace cotile::art
