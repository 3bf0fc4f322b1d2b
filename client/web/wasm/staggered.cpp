// Where staggered or hexagonal cells lie. src/engine/map_queries.ts describes each call.

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

// As they lie where rows are shifted. Where columns are, x and y swap. A diamond's upper and lower ones meet.
enum class Vertex : std::uint8_t { upper_left, top, upper_right, lower_right, bottom, lower_left };

Pixel vertex_of(Cell cell, Vertex vertex, const Outline& outline) {
  const PixelRect box = pixels_of({cell.x, cell.y, 1, 1}, outline);
  const PixelSize pitch = stagger_pitch(outline);
  const bool columns = outline.stagger->columns;
  const std::int32_t width = columns ? box.height : box.width;
  const std::int32_t height = columns ? box.width : box.height;
  const std::int32_t lower = columns ? pitch.width : pitch.height;
  const std::int32_t upper = height - lower;
  const std::array<Pixel, 6> vertices{
      {{0, upper}, {width / 2, 0}, {width, upper}, {width, lower}, {width / 2, height}, {0, lower}}};
  const auto [x, y] = vertices.at(static_cast<std::size_t>(vertex));
  return columns ? Pixel{box.x + y, box.y + x} : Pixel{box.x + x, box.y + y};
}

}  // namespace

bridge::Polygon staggered_border(const v1::Rect& request) {
  using enum Vertex;
  const Outline& outline = shown_map().outline;
  const auto cells = rect_from<CellRect>(request);
  bridge::Polygon border;
  if (!outline.stagger || cells.empty()) return border;

  const bool columns = outline.stagger->columns;
  const std::int32_t last_x = (columns ? cells.height : cells.width) - 1;
  const std::int32_t last_y = (columns ? cells.width : cells.height) - 1;
  const auto pass = [&](std::int32_t x, std::int32_t y, std::initializer_list<Vertex> vertices) {
    const Cell cell = columns ? Cell{cells.x + y, cells.y + x} : Cell{cells.x + x, cells.y + y};
    for (const Vertex vertex : vertices) border.add_points(to_message(vertex_of(cell, vertex, outline)));
  };
  for (std::int32_t x = 0; x <= last_x; ++x) pass(x, 0, {upper_left, top});
  for (std::int32_t y = 0; y <= last_y; ++y) pass(last_x, y, {upper_right, lower_right});
  for (std::int32_t x = last_x; x >= 0; --x) pass(x, last_y, {lower_right, bottom});
  for (std::int32_t y = last_y; y >= 0; --y) pass(0, y, {lower_left, upper_left});
  return border;
}

bridge::Flag is_shifted(const bridge::StaggeredCell& request) {
  const Stagger stagger = from_message(request.stagger());
  bridge::Flag flag;
  flag.set_value(request.has_stagger() && stagger.shifts(point_from<Cell>(request.cell())));
  return flag;
}

}  // namespace cotile::web
