#include "common/map/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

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

// Tiled drops the last pixel of an odd side.
PixelSize staggered_tile(const Outline& outline) {
  return {std::max(outline.tile.width / 2 * 2, 2), std::max(outline.tile.height / 2 * 2, 2)};
}

// How far the shifted rows or columns are shifted.
Pixel stagger_shift(const Outline& outline) {
  const PixelSize tile = staggered_tile(outline);
  return outline.stagger->columns ? Pixel{0, tile.height / 2} : Pixel{tile.width / 2, 0};
}

ExactPoint staggered_top_left(Cell cell, const Outline& outline) {
  const PixelSize pitch = stagger_pitch(outline);
  const Pixel shift = outline.stagger->shifts(cell) ? stagger_shift(outline) : Pixel{};
  return {(static_cast<double>(cell.x) * pitch.width) + shift.x,
          (static_cast<double>(cell.y) * pitch.height) + shift.y};
}

std::int32_t whole_cell(double value) {
  return static_cast<std::int32_t>(std::floor(std::fmin(std::fmax(value, -1e9), 1e9)));
}

// The cell is the one with the nearest centre.
ExactPoint staggered_grid_at(ExactPoint pixel, const Outline& outline) {
  const PixelSize pitch = stagger_pitch(outline);
  const PixelSize tile = staggered_tile(outline);
  const Cell near{whole_cell(pixel.x / pitch.width), whole_cell(pixel.y / pitch.height)};
  ExactPoint best;
  double least = std::numeric_limits<double>::infinity();
  for_each_point(CellRect{near.x - 1, near.y - 1, 2, 2}, [&](Cell cell) {
    constexpr double share_max = 1 - 1e-6;
    const ExactPoint corner = staggered_top_left(cell, outline);
    const ExactPoint share{(pixel.x - corner.x) / tile.width, (pixel.y - corner.y) / tile.height};
    const double distance = std::hypot(share.x - 0.5, share.y - 0.5);
    if (distance >= least) return;
    least = distance;
    best = {cell.x + std::clamp(share.x, 0.0, share_max), cell.y + std::clamp(share.y, 0.0, share_max)};
  });
  return best;
}

PixelRect staggered_pixels_of(CellRect cells, const Outline& outline) {
  if (cells.empty()) return {};
  PixelSize tile = staggered_tile(outline);
  // Tiled rounds both of a hexagon's tips down.
  std::int32_t& length = outline.stagger->columns ? tile.width : tile.height;
  length -= std::clamp(outline.stagger->side, 0, length) % 2;
  PixelRect all;
  for (const Cell first : {Cell{cells.x, cells.y}, Cell{cells.right() - 2, cells.bottom() - 2}}) {
    for_each_point(intersection(cells, {first.x, first.y, 2, 2}), [&](Cell cell) {
      const ExactPoint corner = staggered_top_left(cell, outline);
      all = united(all, {whole_cell(corner.x), whole_cell(corner.y), tile.width, tile.height});
    });
  }
  return all;
}

}  // namespace

PixelSize stagger_pitch(const Outline& outline) {
  const auto [width, height] = staggered_tile(outline);
  const auto overlapping = [&](std::int32_t length) {
    const std::int32_t side = std::clamp(outline.stagger->side, 0, length);
    return ((length - side) / 2) + side;
  };
  return outline.stagger->columns ? PixelSize{overlapping(width), height}
                                  : PixelSize{width, overlapping(height)};
}

ExactPoint pixel_at(ExactPoint on_grid, const Outline& outline) {
  const auto [width, height] = outline.tile;
  if (outline.stagger) {
    const Cell cell{whole_cell(on_grid.x), whole_cell(on_grid.y)};
    const ExactPoint corner = staggered_top_left(cell, outline);
    const PixelSize tile = staggered_tile(outline);
    return {corner.x + ((on_grid.x - cell.x) * tile.width), corner.y + ((on_grid.y - cell.y) * tile.height)};
  }
  if (!outline.isometric_origin) return {on_grid.x * width, on_grid.y * height};
  return {outline.isometric_origin->x + ((on_grid.x - on_grid.y) * width / 2),
          outline.isometric_origin->y + ((on_grid.x + on_grid.y) * height / 2)};
}

ExactPoint grid_at(ExactPoint pixel, const Outline& outline) {
  const auto [width, height] = outline.tile;
  if (outline.stagger) return staggered_grid_at(pixel, outline);
  if (!outline.isometric_origin) return {pixel.x / width, pixel.y / height};
  const double across = (pixel.x - outline.isometric_origin->x) / width;
  const double down = (pixel.y - outline.isometric_origin->y) / height;
  return {down + across, down - across};
}

PixelRect pixels_of(CellRect cells, const Outline& outline) {
  if (outline.stagger) return staggered_pixels_of(cells, outline);
  if (!outline.isometric_origin) return pixels_of(cells, outline.tile);
  return bounding_box<unit::Pixels>(cells, outline, pixel_at);
}

CellRect cells_touching(PixelRect pixels, const Outline& outline) {
  if (outline.stagger && !pixels.empty()) {
    const CellRect cells = cells_touching(pixels, stagger_pitch(outline));
    return {cells.x - 1, cells.y - 1, cells.width + 1, cells.height + 1};
  }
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
