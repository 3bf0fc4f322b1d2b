#include "client/web/wasm/compositor/scene.hpp"

#include <array>
#include <cstddef>

#include "common/map/projection.hpp"
#include "common/view/layer_tiles.hpp"

namespace cotile::web {
namespace {

// The box of each cell in pixels, more quickly than by projecting each. Every kind of grid repeats after two
// cells.
class CellBoxes {
 public:
  explicit CellBoxes(const Outline& outline) {
    const auto box_of = [&](std::int32_t x, std::int32_t y) { return pixels_of({x, y, 1, 1}, outline); };
    first_ = {box_of(0, 0), box_of(1, 0), box_of(0, 1), box_of(1, 1)};
    across_ = {box_of(2, 0).x - first_[0].x, box_of(2, 0).y - first_[0].y};
    down_ = {box_of(0, 2).x - first_[0].x, box_of(0, 2).y - first_[0].y};
  }

  [[nodiscard]] PixelRect of(Cell cell) const {
    PixelRect box = first_[static_cast<std::size_t>((cell.x & 1) + (2 * (cell.y & 1)))];
    const Cell repeats{cell.x >> 1, cell.y >> 1};
    box.x += (repeats.x * across_.x) + (repeats.y * down_.x);
    box.y += (repeats.x * across_.y) + (repeats.y * down_.y);
    return box;
  }

 private:
  std::array<PixelRect, 4> first_;
  Pixel across_;
  Pixel down_;
};

std::vector<PlacedGraphic> list_tiles(const Scene& scene, const Layer& layer, PixelRect area) {
  const Map& map = scene.edited.tiles.contains(layer.id) ? scene.edited : scene.map;
  const Outline& outline = map.outline;
  const auto [offset, tint] = placement_of(outline, layer);
  const TileStyle style{tint, blend_of(outline, layer)};
  const PixelRect on_layer{area.x - offset.x, area.y - offset.y, area.width, area.height};
  const std::vector<TileOnCell> tiles =
      tiles_on(map, layer, cells_touching(grown(on_layer, overhang(outline)), outline));

  const CellBoxes boxes(outline);
  std::vector<PlacedGraphic> list;
  list.reserve(tiles.size());
  for (const auto& [cell, tile] : tiles) {
    PlacedGraphic placed = scene.graphics.of_tile(tile, cell, boxes.of(cell), style, scene.time);
    placed.position = {placed.position.x + offset.x, placed.position.y + offset.y};
    if (placed.graphic != nullptr) list.push_back(placed);
  }
  return list;
}

}  // namespace

std::vector<PlacedGraphic> Scene::list(const Layer& layer, PixelRect block, PixelRect part) const {
  if (layer.kind == LayerKind::tiles) return list_tiles(*this, layer, part);

  std::vector<PlacedGraphic> list;
  for (const Draw& draw : draw_list(map, layer, block, time)) {
    PlacedGraphic placed = graphics.of_draw(draw, {0, 0, block.width, block.height});
    placed.position = {block.x + placed.position.x, block.y + placed.position.y};
    if (placed.graphic != nullptr) list.push_back(placed);
  }
  return list;
}

}  // namespace cotile::web
