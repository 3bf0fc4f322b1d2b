#include "common/map/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cotile {
namespace {

template <typename To, typename From>
Rect<To> bounding_box(Rect<From> rect, const Outline& outline,
                      ExactPoint (*project)(ExactPoint, const Outline&)) {
  if (rect.empty()) return {};
  const auto at = [&](std::int32_t x, std::int32_t y) {
    return project({static_cast<double>(x), static_cast<double>(y)}, outline);
  };
  const std::array corners{at(rect.x, rect.y), at(rect.right(), rect.y), at(rect.x, rect.bottom()),
                           at(rect.right(), rect.bottom())};
  const auto whole = [](double value) {
    constexpr double reach = 1e9;  // So that any width fits 32 bits.
    return static_cast<std::int32_t>(std::clamp(value, -reach, reach));
  };
  const auto [leftmost, rightmost] = std::ranges::minmax(corners, {}, &ExactPoint::x);
  const auto [topmost, bottommost] = std::ranges::minmax(corners, {}, &ExactPoint::y);
  const std::int32_t left = whole(std::floor(leftmost.x));
  const std::int32_t top = whole(std::floor(topmost.y));
  return {left, top, whole(std::ceil(rightmost.x)) - left, whole(std::ceil(bottommost.y)) - top};
}

}  // namespace

ExactPoint pixel_at(ExactPoint on_grid, const Outline& outline) {
  const auto [width, height] = outline.tile;
  if (!outline.isometric_origin) return {on_grid.x * width, on_grid.y * height};
  return {outline.isometric_origin->x + ((on_grid.x - on_grid.y) * width / 2),
          outline.isometric_origin->y + ((on_grid.x + on_grid.y) * height / 2)};
}

ExactPoint grid_at(ExactPoint pixel, const Outline& outline) {
  const auto [width, height] = outline.tile;
  if (!outline.isometric_origin) return {pixel.x / width, pixel.y / height};
  const double across = (pixel.x - outline.isometric_origin->x) / width;
  const double down = (pixel.y - outline.isometric_origin->y) / height;
  return {down + across, down - across};
}

PixelRect pixels_of(CellRect cells, const Outline& outline) {
  if (!outline.isometric_origin) return pixels_of(cells, outline.tile);
  return bounding_box<unit::Pixels>(cells, outline, pixel_at);
}

CellRect cells_touching(PixelRect pixels, const Outline& outline) {
  if (!outline.isometric_origin) return cells_touching(pixels, outline.tile);
  return bounding_box<unit::Cells>(pixels, outline, grid_at);
}

Pixel default_isometric_origin(const Outline& outline) {
  const CellRect bounds = outline.bounds;
  return {(bounds.bottom() - bounds.x) * outline.tile.width / 2,
          -(bounds.x + bounds.y) * outline.tile.height / 2};
}

CellRect cells_touching(const Object& object, const Outline& outline) {
  return cells_touching(extent_of(object), outline);
}

}  // namespace cotile
