#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace cotile {

// A map of W x H cells has (W + 1) x (H + 1) corners. Terrain lives on corners; tiles are derived.
// The units keep the kinds of coordinate apart.
namespace unit {
struct Cells;
struct Corners;
struct Chunks;
struct Pixels;
}  // namespace unit

template <typename Unit>
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend auto operator<=>(Point, Point) = default;
};

// Callers keep coordinates within limits.hpp, so that no sum here overflows.
template <typename Unit>
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  // One past the last column and row.
  [[nodiscard]] constexpr std::int32_t right() const { return x + width; }
  [[nodiscard]] constexpr std::int32_t bottom() const { return y + height; }

  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }

  [[nodiscard]] constexpr bool contains(Point<Unit> point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }

  friend auto operator<=>(Rect, Rect) = default;
};

using Cell = Point<unit::Cells>;
using Corner = Point<unit::Corners>;
using ChunkPosition = Point<unit::Chunks>;
using Pixel = Point<unit::Pixels>;
using CellRect = Rect<unit::Cells>;
using CornerRect = Rect<unit::Corners>;
using ChunkRect = Rect<unit::Chunks>;
using PixelRect = Rect<unit::Pixels>;

struct PixelSize {
  std::int32_t width = 0;
  std::int32_t height = 0;

  friend bool operator==(PixelSize, PixelSize) = default;
};

// All zeros if they share nothing.
template <typename Unit>
constexpr Rect<Unit> intersection(Rect<Unit> a, Rect<Unit> b) {
  const std::int32_t left = std::max(a.x, b.x);
  const std::int32_t top = std::max(a.y, b.y);
  const std::int32_t right = std::min(a.right(), b.right());
  const std::int32_t bottom = std::min(a.bottom(), b.bottom());
  if (left >= right || top >= bottom) return {};
  return {left, top, right - left, bottom - top};
}

// The smallest rectangle round both.
template <typename Unit>
constexpr Rect<Unit> united(Rect<Unit> a, Rect<Unit> b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const Point<Unit> least{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {least.x, least.y, std::max(a.right(), b.right()) - least.x,
          std::max(a.bottom(), b.bottom()) - least.y};
}

template <typename Unit>
constexpr Rect<Unit> grown(Rect<Unit> rect, std::int32_t margin) {
  return {rect.x - margin, rect.y - margin, rect.width + (2 * margin), rect.height + (2 * margin)};
}

template <typename Unit>
constexpr bool overlaps(Rect<Unit> a, Rect<Unit> b) {
  return !intersection(a, b).empty();
}

// Row by row.
template <typename Unit, typename Visit>
constexpr void for_each_point(Rect<Unit> rect, Visit visit) {
  for (std::int32_t y = rect.y; y < rect.bottom(); ++y) {
    for (std::int32_t x = rect.x; x < rect.right(); ++x) visit(Point<Unit>{x, y});
  }
}

// Rounds towards minus infinity, as a grid with negative coordinates needs. The divisor is positive.
constexpr std::int32_t floor_divide(std::int32_t value, std::int32_t divisor) {
  return (value / divisor) - (value % divisor < 0 ? 1 : 0);
}

// The squares of a coarser grid that a rectangle touches.
template <typename Coarse, typename Fine>
constexpr Rect<Coarse> coarsen(Rect<Fine> rect, std::int32_t step_x, std::int32_t step_y) {
  if (rect.empty()) return {};
  const std::int32_t left = floor_divide(rect.x, step_x);
  const std::int32_t top = floor_divide(rect.y, step_y);
  return {left, top, floor_divide(rect.right() - 1, step_x) - left + 1,
          floor_divide(rect.bottom() - 1, step_y) - top + 1};
}

constexpr CornerRect corners_of(CellRect cells) {
  if (cells.empty()) return {};
  return {cells.x, cells.y, cells.width + 1, cells.height + 1};
}

constexpr PixelRect pixels_of(CellRect cells, PixelSize tile) {
  return {cells.x * tile.width, cells.y * tile.height, cells.width * tile.width, cells.height * tile.height};
}

constexpr CellRect cells_touching(PixelRect pixels, PixelSize tile) {
  return coarsen<unit::Cells>(pixels, tile.width, tile.height);
}

// A chunk is 64 x 64 cells with all their corners. Neighbours both hold the corners on their border,
// so each draws, and keeps its history, without the other.
inline constexpr std::int32_t chunk_cells = 64;
inline constexpr std::int32_t chunk_corners = chunk_cells + 1;

constexpr CellRect cells_of(ChunkRect chunks) {
  return {chunks.x * chunk_cells, chunks.y * chunk_cells, chunks.width * chunk_cells,
          chunks.height * chunk_cells};
}

constexpr CellRect cells_of(ChunkPosition chunk) {
  return cells_of(ChunkRect{chunk.x, chunk.y, 1, 1});
}

constexpr ChunkPosition chunk_holding(Cell cell) {
  return {floor_divide(cell.x, chunk_cells), floor_divide(cell.y, chunk_cells)};
}

// A cell or a corner, counted from the chunk's top left.
template <typename Unit>
constexpr Point<Unit> within(ChunkPosition chunk, Point<Unit> point) {
  return {point.x - (chunk.x * chunk_cells), point.y - (chunk.y * chunk_cells)};
}

constexpr ChunkRect chunks_touching(CellRect cells) {
  return coarsen<unit::Chunks>(cells, chunk_cells, chunk_cells);
}

struct ExactPoint {
  double x = 0;
  double y = 0;

  friend bool operator==(ExactPoint, ExactPoint) = default;
};

template <typename Unit>
std::size_t index_in(Rect<Unit> rect, Point<Unit> point) {
  return (static_cast<std::size_t>(point.y - rect.y) * static_cast<std::size_t>(rect.width)) +
         static_cast<std::size_t>(point.x - rect.x);
}

}  // namespace cotile

template <typename Unit>
struct std::hash<cotile::Point<Unit>> {
  std::size_t operator()(cotile::Point<Unit> point) const noexcept {
    constexpr std::uint32_t odd_multiplier = 0x9E3779B1;
    return (static_cast<std::uint32_t>(point.y) * odd_multiplier) + static_cast<std::uint32_t>(point.x);
  }
};
