#include "common/map/tools/brush.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/map/core/limits.hpp"

namespace cotile {
namespace {

// With u and v twice a point's offset from the centre, the largest u that the shape keeps.
std::int32_t reach(BrushShape shape, std::int32_t size, std::int32_t v) {
  switch (shape) {
    case BrushShape::circle:
      return static_cast<std::int32_t>(std::sqrt((size * size) - (v * v)));
    case BrushShape::diamond:
      return size - std::abs(v);
    case BrushShape::square:
      break;
  }
  return size;
}

// For each row of a brush, how many points its shape leaves out at either end.
class Insets {
 public:
  explicit Insets(const Brush& brush) {
    for (std::int32_t v = 1 - brush.size; v < brush.size; v += 2) {
      insets_[static_cast<std::size_t>(rows_++)] = (brush.size - reach(brush.shape, brush.size, v)) / 2;
    }
  }

  void repeat_middle_row() {
    std::shift_right(insets_.begin() + (rows_ / 2), insets_.begin() + rows_ + 1, 1);
    ++rows_;
  }

  [[nodiscard]] std::int32_t rows() const { return rows_; }
  std::int32_t operator[](std::int32_t row) const { return insets_[static_cast<std::size_t>(row)]; }

 private:
  std::array<std::int32_t, brush_size_max + 1> insets_;
  std::int32_t rows_ = 0;
};

struct Stretch {
  std::int32_t first = 0;
  std::int32_t last = 0;
};

// The points in row `y` of the line from `top` down to `bottom`. Neighbouring rows share a column.
Stretch line_in_row(Corner top, Corner bottom, std::int32_t y) {
  const std::int64_t width = std::abs(bottom.x - top.x);
  const std::int64_t height = bottom.y - top.y;
  // Where the exact line passes into a row, to the nearest column.
  const auto entry = [&](std::int32_t row) {
    if (row <= top.y) return top.x;
    if (row > bottom.y) return bottom.x;
    const std::int64_t half_rows = (2 * std::int64_t{row - top.y}) - 1;
    const auto across = static_cast<std::int32_t>(((width * half_rows) + height) / (2 * height));
    return bottom.x < top.x ? top.x - across : top.x + across;
  };
  const std::int32_t in = entry(y);
  const std::int32_t out = entry(y + 1);
  return {std::min(in, out), std::max(in, out)};
}

// Every row of a brush holds its middle column, so a drag covers one unbroken stretch of each row.
// The work depends on the rows inside the bounds, not on the length of the line.
std::optional<Footprint> sweep(const Brush& brush, const Insets& insets, Corner from, Corner to,
                               CornerRect bounds) {
  const std::int32_t side = insets.rows();
  const std::int32_t lead = (brush.size - 1) / 2;
  if (from.y > to.y) std::swap(from, to);
  // From here on, the line is the path of the brush's top left.
  const Corner top{from.x - lead, from.y - lead};
  const Corner bottom{to.x - lead, to.y - lead};

  const std::int32_t y_begin = std::max(top.y, bounds.y);
  const std::int32_t y_end = std::min(bottom.y + side, bounds.bottom());
  if (y_begin >= y_end) return Footprint{};
  // Each span starts inside out, and every position of the brush widens those that it covers.
  Footprint footprint(static_cast<std::size_t>(y_end - y_begin),
                      {0, bounds.right(), bounds.x, brush.terrain});
  for (std::int32_t row = std::max(top.y, y_begin - side + 1); row < std::min(bottom.y + 1, y_end); ++row) {
    const Stretch stretch = line_in_row(top, bottom, row);
    for (std::int32_t y = std::max(row, y_begin); y < std::min(row + side, y_end); ++y) {
      Span& span = footprint[static_cast<std::size_t>(y - y_begin)];
      const std::int32_t inset = insets[y - row];
      span.y = y;
      span.begin = std::min(span.begin, std::max(stretch.first + inset, bounds.x));
      span.end = std::max(span.end, std::min(stretch.last + side - inset, bounds.right()));
    }
  }
  std::erase_if(footprint, [](const Span& span) { return span.begin >= span.end; });
  if (corner_count_of(footprint) > edit_corners_max) return std::nullopt;
  return footprint;
}

}  // namespace

std::optional<Footprint> brush_footprint(const Brush& brush, Corner from, Corner to, CornerRect bounds) {
  return sweep(brush, Insets(brush), from, to, bounds);
}

std::optional<Footprint> brush_footprint(const Brush& brush, Cell from, Cell to, CornerRect bounds) {
  // A row of corners is as wide as the wider of the two rows of cells that meet there. Rows widen towards
  // the middle, so that is the same list with its middle entry twice.
  Insets insets(brush);
  insets.repeat_middle_row();
  return sweep(brush, insets, {from.x, from.y}, {to.x, to.y}, bounds);
}

std::optional<Footprint> rectangle_footprint(CellRect cells, TerrainId terrain, CornerRect bounds) {
  const CornerRect corners = intersection(corners_of(cells), bounds);
  if (corners.area() > edit_corners_max) return std::nullopt;
  Footprint footprint;
  footprint.reserve(static_cast<std::size_t>(corners.height));
  for (std::int32_t y = corners.y; y < corners.bottom(); ++y) {
    footprint.push_back({y, corners.x, corners.right(), terrain});
  }
  return footprint;
}

}  // namespace cotile
