#include "common/view/picking.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace cotile {
namespace {

double distance_to_segment(ExactPoint point, ExactPoint from, ExactPoint to) {
  const ExactPoint along{to.x - from.x, to.y - from.y};
  const double squared_length = (along.x * along.x) + (along.y * along.y);
  const double projected = ((point.x - from.x) * along.x) + ((point.y - from.y) * along.y);
  const double share = squared_length > 0 ? std::clamp(projected / squared_length, 0.0, 1.0) : 0;
  return std::hypot(from.x + (share * along.x) - point.x, from.y + (share * along.y) - point.y);
}

bool is_path_hit(const Object& object, ExactPoint point, double slack) {
  const bool is_closed = object.shape == ObjectShape::polygon;
  bool is_inside = false;  // A ray to the right has crossed an odd number of edges.
  ExactPoint from = on_map(object, is_closed ? object.points.back() : object.points.front());
  for (const ExactPoint vertex : object.points) {
    const ExactPoint to = on_map(object, vertex);
    if (distance_to_segment(point, from, to) <= slack) return true;
    const bool spans_row = (from.y > point.y) != (to.y > point.y);
    if (spans_row && point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
      is_inside = !is_inside;
    from = to;
  }
  return is_closed && is_inside;
}

// A cell that was cleared looks the same as one whose corners are empty.
std::pair<Tile, CellCorners> look_of(const TileLayer& layer, Cell cell) {
  const Tile tile = layer.tile_at(cell);
  if (tile == derived_tile) return {no_tile, layer.at(cell)};
  return {tile, {}};
}

// Those that share a side with the cell. Staggered diamonds in one row meet only at a point.
void add_neighbours(std::vector<Cell>& cells, Cell cell, const std::optional<Stagger>& stagger) {
  const auto add = [&](std::int32_t x, std::int32_t y) {
    cells.push_back(stagger && stagger->columns ? Cell{cell.x + y, cell.y + x}
                                                : Cell{cell.x + x, cell.y + y});
  };
  for (const std::int32_t way : {-1, 1}) {
    add(0, way);
    if (stagger) add(stagger->shifts(cell) ? 1 : -1, way);
    if (!stagger || stagger->side > 0) add(way, 0);
  }
}

}  // namespace

bool is_hit(const Object& object, ExactPoint point, double slack) {
  if (!object.points.empty()) return is_path_hit(object, point, slack);
  const double radians = object.rotation * std::numbers::pi / 180;
  const double right = point.x - object.x - (object.width / 2);
  const double down = point.y - object.y - (object.height / 2);
  // From the centre along the object's own axes, where 1 is its edge.
  const double u = ((right * std::cos(radians)) + (down * std::sin(radians))) / ((object.width / 2) + slack);
  const double v = ((down * std::cos(radians)) - (right * std::sin(radians))) / ((object.height / 2) + slack);
  if (object.shape == ObjectShape::ellipse || object.shape == ObjectShape::point)
    return (u * u) + (v * v) <= 1;
  return std::abs(u) <= 1 && std::abs(v) <= 1;
}

CellPatch patch_at(const TileLayer& layer, Cell start, CellRect within,
                   const std::optional<Stagger>& stagger) {
  const auto look = look_of(layer, start);
  std::vector<bool> reached(static_cast<std::size_t>(within.area()));
  CellPatch patch;
  for (std::vector<Cell> next{start}; !next.empty();) {
    const Cell cell = next.back();
    next.pop_back();
    if (!within.contains(cell) || reached[index_in(within, cell)] || look_of(layer, cell) != look) continue;
    reached[index_in(within, cell)] = true;
    patch.extent = united(patch.extent, {cell.x, cell.y, 1, 1});
    add_neighbours(next, cell, stagger);
  }
  for_each_point(patch.extent, [&](Cell cell) { patch.covered.push_back(reached[index_in(within, cell)]); });
  return patch;
}

}  // namespace cotile
