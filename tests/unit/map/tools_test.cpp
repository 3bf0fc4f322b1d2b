#include <cstdlib>
#include <random>
#include <vector>

#include "common/map/core/limits.hpp"
#include "common/map/tools/block.hpp"
#include "common/map/tools/fill.hpp"
#include "common/map/tools/stroke.hpp"
#include "tests/unit/map/model.hpp"

namespace cotile::model {
namespace {

Brush pick_brush(std::int32_t size_max) {
  return {static_cast<BrushShape>(pick(0, 2)), pick(1, size_max), grass};
}

CellRect pick_bounds(std::int32_t side_max) {
  return {pick_near_border(side_max), pick_near_border(side_max), pick(1, side_max), pick(1, side_max)};
}

bool keeps(const Brush& brush, std::int32_t column, std::int32_t row) {
  const std::int32_t u = (2 * column) - (brush.size - 1);
  const std::int32_t v = (2 * row) - (brush.size - 1);
  if (brush.shape == BrushShape::circle) return (u * u) + (v * v) <= brush.size * brush.size;
  if (brush.shape == BrushShape::diamond) return std::abs(u) + std::abs(v) <= brush.size;
  return true;
}

void stamp(Corners& corners, const Brush& brush, Corner at, bool counts_cells) {
  const std::int32_t lead = (brush.size - 1) / 2;
  const std::int32_t side = counts_cells ? 2 : 1;
  for_each_point(CornerRect{0, 0, brush.size, brush.size}, [&](Corner point) {
    if (!keeps(brush, point.x, point.y)) return;
    for_each_point(CornerRect{at.x - lead + point.x, at.y - lead + point.y, side, side},
                   [&](Corner corner) { corners[corner] = brush.terrain; });
  });
}

std::optional<Footprint> drag(const Brush& brush, bool counts_cells, Corner from, Corner to,
                              CellRect bounds) {
  const StrokeTool tool = counts_cells ? StrokeTool::cell_brush : StrokeTool::corner_brush;
  return footprint_of({tool, brush, from.x, from.y, to.x, to.y}, TileLayer(no_terrain), bounds);
}

template <typename IsOpen>
Corners flood(Corner start, TerrainId terrain, IsOpen is_open) {
  Corners reached;
  for (std::vector<Corner> waiting{start}; !waiting.empty();) {
    const auto [x, y] = waiting.back();
    waiting.pop_back();
    if (!is_open(Corner{x, y}) || !reached.try_emplace({x, y}, terrain).second) continue;
    waiting.insert(waiting.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
  return reached;
}

RC_GTEST_PROP(Brushes, PaintAndEraseTheirStampOfMasksRightUpToEveryEdge, ()) {
  using Stamp = std::array<std::array<Mask, 3>, 3>;
  constexpr Stamp cell_stamp{{{0x8, 0xC, 0x4}, {0xA, 0xF, 0x5}, {0x2, 0x3, 0x1}}};
  constexpr Stamp corner_stamp{{{0x8, 0x4, 0}, {0x2, 0x1, 0}, {0, 0, 0}}};
  const CellRect bounds = pick_bounds(5);
  TileLayer layer(no_terrain);
  std::map<Cell, unsigned> masks;
  for (int strokes = 0; strokes < 12; ++strokes) {
    const bool counts_cells = pick(0, 1) == 1;
    const bool erases = pick(0, 2) == 0;
    const Corner at{pick(bounds.x - 2, bounds.right() + 1), pick(bounds.y - 2, bounds.bottom() + 1)};
    layer.write(drag({.terrain = erases ? no_terrain : grass}, counts_cells, at, at, bounds).value());

    for_each_point(CellRect{0, 0, 3, 3}, [&](Cell offset) {
      const unsigned bits = (counts_cells ? cell_stamp : corner_stamp)[offset.y][offset.x];
      unsigned& mask = masks[{at.x - 1 + offset.x, at.y - 1 + offset.y}];
      mask = erases ? mask & ~bits : mask | bits;
    });
    for_each_point(bounds,
                   [&](Cell cell) { RC_ASSERT(unsigned{mask_of(layer.at(cell), grass)} == masks[cell]); });
  }
}

RC_GTEST_PROP(Brushes, CoverWhatTheirShapesFormulaKeepsInsideTheMap, (bool counts_cells)) {
  const Brush brush = pick_brush(24);
  const CellRect bounds = pick_bounds(30);
  const Corner at{pick(bounds.x - 8, bounds.right() + 8), pick(bounds.y - 8, bounds.bottom() + 8)};
  Corners expected;
  stamp(expected, brush, at, counts_cells);
  RC_ASSERT(corners_in(drag(brush, counts_cells, at, at, bounds)) == clipped(expected, corners_of(bounds)));
}

TEST(Brushes, KeepTheirShapeAtTheLargestSize) {
  for (const BrushShape shape : {BrushShape::square, BrushShape::circle, BrushShape::diamond}) {
    const Brush brush{shape, brush_size_max, grass};
    const Corner centre{(brush_size_max - 1) / 2, (brush_size_max - 1) / 2};
    const Footprint footprint = brush_footprint(brush, centre, centre, everywhere).value();
    ASSERT_EQ(std::ssize(footprint), brush_size_max);
    for (const Span& span : footprint) {
      EXPECT_TRUE(keeps(brush, span.begin, span.y));
      EXPECT_TRUE(span.begin == 0 || !keeps(brush, span.begin - 1, span.y));
      EXPECT_EQ(span.end, brush_size_max - span.begin);
    }
  }
}

RC_GTEST_PROP(Drags, FollowAStraightLineWithoutGapsInEitherDirection, ()) {
  const Corner from{pick(-40, 40), pick(-40, 40)};
  const Corner to{pick(-40, 40), pick(-40, 40)};
  const Corners line = corners_in(brush_footprint({.terrain = grass}, from, to, everywhere));
  const std::int32_t steps = std::abs(to.x - from.x) + std::abs(to.y - from.y);

  RC_ASSERT(line.contains(to));
  RC_ASSERT(std::ssize(line) == steps + 1);
  RC_ASSERT(flood(from, grass, [&](Corner corner) { return line.contains(corner); }) == line);
  RC_ASSERT(corners_in(brush_footprint({.terrain = grass}, to, from, everywhere)) == line);
  for (const auto& entry : line) {
    // The exact line passes through the unit square round each point.
    const Corner point = entry.first;
    const std::int32_t cross =
        ((point.x - from.x) * (to.y - from.y)) - ((point.y - from.y) * (to.x - from.x));
    RC_ASSERT(2 * std::abs(cross) <= steps);
  }
}

RC_GTEST_PROP(Drags, EqualTheUnionOfTheirStamps, (bool counts_cells)) {
  const Brush brush = pick_brush(8);
  const CellRect bounds{pick(-20, 0), pick(-20, 0), pick(1, 40), pick(1, 40)};
  const Corner from{pick(-25, 25), pick(-25, 25)};
  const Corner to{pick(-25, 25), pick(-25, 25)};
  Corners expected;
  for (const auto& point : corners_in(brush_footprint({}, from, to, everywhere))) {
    stamp(expected, brush, point.first, counts_cells);
  }
  RC_ASSERT(corners_in(drag(brush, counts_cells, from, to, bounds)) == clipped(expected, corners_of(bounds)));
}

RC_GTEST_PROP(Rectangles, CoverEveryCornerOfTheirCellsFromAnyTwoOppositeCells, ()) {
  const CellRect bounds{-5, -5, 10, 10};
  const Stroke stroke{StrokeTool::rectangle, {.terrain = sand}, pick(-8, 8),
                      pick(-8, 8),           pick(-8, 8),       pick(-8, 8)};
  Corners expected;
  for_each_point(corners_of(bounds), [&](Corner corner) {
    const bool in_columns =
        corner.x >= std::min(stroke.x, stroke.to_x) && corner.x <= std::max(stroke.x, stroke.to_x) + 1;
    const bool in_rows =
        corner.y >= std::min(stroke.y, stroke.to_y) && corner.y <= std::max(stroke.y, stroke.to_y) + 1;
    if (in_columns && in_rows) expected[corner] = sand;
  });
  RC_ASSERT(corners_in(footprint_of(stroke, TileLayer(no_terrain), bounds)) == expected);
}

RC_GTEST_PROP(Blocks, WriteEachCornerThatIsInsideAndNotSkipped, ()) {
  const CornerRect area{pick(-8, 4), pick(-8, 4), pick(1, 9), pick(1, 9)};
  const CornerRect bounds{-4, -4, 9, 9};
  std::vector<TerrainId> terrains;
  Corners expected;
  for_each_point(area, [&](Corner corner) {
    terrains.push_back(pick(0, 2) == 0 ? skipped_corner : pick_terrain());
    if (terrains.back() != skipped_corner) expected[corner] = terrains.back();
  });
  RC_ASSERT(corners_in(block_footprint(area, terrains, bounds)) == clipped(expected, bounds));
}

RC_GTEST_PROP(Fills, ReachWhatIsJoinedByEdgesInsideTheBounds, (std::uint32_t seed, bool is_wide)) {
  const std::int32_t length = pick(1, 150);
  const std::int32_t breadth = pick(1, 12);
  const CornerRect bounds = is_wide ? CornerRect{pick(-80, 0), pick_near_border(8), length, breadth}
                                    : CornerRect{pick_near_border(8), pick(-80, 0), breadth, length};
  std::mt19937 random(seed);
  const auto walls_percent = static_cast<std::uint32_t>(pick(0, 4) * 10);
  TileLayer layer(no_terrain);
  for_each_point(bounds, [&](Corner corner) {
    if (random() % 100 < walls_percent) layer.write({{corner.y, corner.x, corner.x + 1, sand}});
  });

  const Corner start{pick(bounds.x - 1, bounds.right()), pick(bounds.y, bounds.bottom() - 1)};
  const Corners expected = flood(start, grass, [&](Corner corner) {
    return bounds.contains(corner) && layer.at(corner) == layer.at(start);
  });
  RC_ASSERT(corners_in(fill_footprint(layer, start, grass, bounds)) == expected);
}

TEST(Tools, CoverAsManyCornersAsTheLimitAndNoMore) {
  const CornerRect largest{0, 0, 2'049, 2'049};
  const CornerRect larger{0, 0, 2'049, 2'050};
  ASSERT_EQ(largest.area(), edit_corners_max);
  const Brush brush{BrushShape::square, 683, grass};

  for (const CornerRect bounds : {largest, larger}) {
    const bool fits = bounds == largest;
    EXPECT_EQ(rectangle_footprint({-9, -9, 9'000, 9'000}, grass, bounds).has_value(), fits);
    EXPECT_EQ(fill_footprint(TileLayer(sand), {7, 7}, grass, bounds).has_value(), fits);
    const CornerRect band{0, -1'000, (3 * 2'049) + (fits ? 0 : 1), 2'000};
    EXPECT_EQ(brush_footprint(brush, Corner{-9'000, 0}, Corner{9'000, 0}, band).has_value(), fits);
  }
}

TEST(Tools, FillNoMoreStretchesThanTheLimit) {
  // A comb with 500 teeth, each a stretch of its own in every row below the first.
  const auto comb_fills = [](std::int32_t rows) {
    TileLayer layer(sand);
    Footprint gaps;
    for (std::int32_t y = 1; y < rows; ++y) {
      for (std::int32_t x = 1; x < 1'000; x += 2) gaps.push_back({y, x, x + 1, grass});
    }
    layer.write(gaps);
    return fill_footprint(layer, {0, 0}, grass, {0, 0, 1'000, rows}).has_value();
  };
  EXPECT_TRUE(comb_fills(200));
  EXPECT_FALSE(comb_fills(201));
}

}  // namespace
}  // namespace cotile::model
