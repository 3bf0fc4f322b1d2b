#include "client/web/wasm/compositor/block.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "client/web/wasm/compositor/atlas_painter.hpp"
#include "client/web/wasm/compositor/cell_boxes.hpp"
#include "common/view/layer_tiles.hpp"

namespace cotile::web {
namespace {

bool is_drawn_in_reading_order(const Outline& outline) {
  const RenderOrder order = render_order_of(outline);
  return !outline.stagger && !outline.isometric_origin && !order.right_to_left && !order.bottom_to_top;
}

}  // namespace

Block::Block(PixelRect area, PixelSize tile, double scale)
    : area_(area),
      tile_(tile),
      scale_(scale),
      grid_(patches_touching(area)),
      patches_(static_cast<std::size_t>(grid_.area())) {}

void Block::paint(const Scene& scene, PixelRect stale) {
  const std::uint64_t now_ms = scene.time.value_or(0);
  CellRect refilled = patches_touching(stale);
  for (const Cell position : animated_) {
    if (patch_at(position).contents_until_ms() <= now_ms)
      refilled = united(refilled, {position.x, position.y, 1, 1});
  }
  if (!refilled.empty()) refill(scene, refilled);

  std::vector<Cell> changed;
  for_each_point(refilled, [&](Cell position) { changed.push_back(position); });
  std::erase_if(animated_, [&](Cell position) { return refilled.contains(position); });
  for (const Cell position : animated_) {
    if (patch_at(position).until_ms() <= now_ms) changed.push_back(position);
  }
  compose(scene, changed);

  for_each_point(refilled, [&](Cell position) {
    if (patch_at(position).until_ms() != never_ms) animated_.push_back(position);
  });
  until_ms_ = never_ms;
  for (const Cell position : animated_) until_ms_ = std::min(until_ms_, patch_at(position).until_ms());
}

void Block::compose(const Scene& scene, std::span<const Cell> positions) {
  const PixelRect whole = scaled(area_);
  if (image_.rect().empty()) {
    if (std::ranges::all_of(patches_, &Patch::is_blank)) return;
    image_ = Image({whole.width, whole.height});
  }
  Bitmap picture;
  for (const Cell position : positions) {
    patch_at(position).compose(picture, scene.graphics, scene.time);
    const PixelRect target = scaled_patch(position);
    if (!target.empty()) copy_to(image_, picture, {target.x - whole.x, target.y - whole.y});
  }
}

void Block::forget_graphics() {
  for (const Cell position : animated_) patch_at(position).forget_graphics();
}

CellRect Block::patches_touching(PixelRect pixels) const {
  const PixelRect inside = intersection(pixels, area_);
  return cells_touching({inside.x - area_.x, inside.y - area_.y, inside.width, inside.height}, tile_);
}

PixelRect Block::pixels_of_patches(CellRect patches) const {
  const PixelRect pixels = pixels_of(patches, tile_);
  return intersection(area_, {area_.x + pixels.x, area_.y + pixels.y, pixels.width, pixels.height});
}

// Each edge goes to its nearest pixel, the same one for both neighbours: that is why there are no seams.
PixelRect Block::scaled(PixelRect pixels) const {
  const auto edge = [&](std::int32_t at) {
    return static_cast<std::int32_t>(std::floor((at * scale_) + 0.5));
  };
  const Pixel start{edge(pixels.x), edge(pixels.y)};
  return {start.x, start.y, edge(pixels.right()) - start.x, edge(pixels.bottom()) - start.y};
}

PixelRect Block::scaled_patch(Cell position) const {
  return scaled(pixels_of_patches({position.x, position.y, 1, 1}));
}

void Block::refill(const Scene& scene, CellRect patches) {
  for_each_point(patches, [&](Cell position) {
    const PixelRect target = scaled_patch(position);
    patch_at(position).reset({target.width, target.height});
  });
  const PixelRect part = pixels_of_patches(patches);
  for (const Layer* layer : shown_layers(scene.map.outline)) {
    if (layer->kind == LayerKind::tiles) {
      add_tiles(scene, *layer, part);
    } else {
      add_draws(scene, *layer, part);
    }
  }
}

// Objects and images are cut off at the block's edges, whatever the part, so that they are always shrunk
// alike.
void Block::add_draws(const Scene& scene, const Layer& layer, PixelRect part) {
  for (const Draw& draw : draw_list(scene.map, layer, area_, scene.time))
    add(scene, scene.graphics.of_draw(draw, {0, 0, area_.width, area_.height}), {area_.x, area_.y}, part);
}

void Block::add_tiles(const Scene& scene, const Layer& layer, PixelRect part) {
  const Map& map = scene.edited.tiles.contains(layer.id) ? scene.edited : scene.map;
  const Outline& outline = map.outline;
  const Placement placement = placement_of(outline, layer);
  const TileStyle style{placement.tint, blend_of(outline, layer)};
  const PixelRect seen{part.x - placement.offset.x, part.y - placement.offset.y, part.width, part.height};
  LayerTiles tiles(map, layer, cells_touching(grown(seen, overhang(outline)), outline));
  const CellBoxes boxes(outline);
  const auto add_cell = [&](Cell cell) {
    const auto add_tile = [&](CellTile tile) {
      add(scene, scene.graphics.of_tile(tile, cell, boxes.of(cell), style, scene.time), placement.offset,
          part);
    };
    const Tile plain = tiles.plain_at(cell);
    if (plain == derived_tile) {
      std::ranges::for_each(tiles.at(cell), add_tile);
    } else if (plain != no_tile) {
      add_tile({.plain = plain});
    }
  };

  const CellRect touched = cells_touching(seen, tile_);
  const bool lies_on_patches =
      is_drawn_in_reading_order(outline) && outline.tile == tile_ && pixels_of(touched, tile_) == seen;
  if (!lies_on_patches || style.blend != Blend::normal)
    return for_each_cell_back_to_front(tiles.cells(), outline, add_cell);

  // The other cells lie outside the part, and only their tiles' overhang can show.
  const CellRect inside = intersection(touched, tiles.cells());
  const CellRect patches = patches_touching(part);
  AtlasPainter painter(scene, style);
  for (Cell cell{0, tiles.cells().y}; cell.y < tiles.cells().bottom(); ++cell.y) {
    for (cell.x = tiles.cells().x; cell.x < tiles.cells().right(); ++cell.x) {
      if (inside.contains(cell)) {
        Patch& first = patch_at({patches.x + cell.x - touched.x, patches.y + cell.y - touched.y});
        cell.x +=
            static_cast<std::int32_t>(painter.lay(tiles.plain_row(cell, inside.right() - cell.x), &first));
      }
      if (cell.x < tiles.cells().right()) add_cell(cell);
    }
  }
}

void Block::add(const Scene& scene, const PlacedGraphic& placed, Pixel offset, PixelRect part) {
  if (placed.graphic == nullptr) return;
  const PixelRect extent{placed.position.x + offset.x, placed.position.y + offset.y,
                         placed.graphic->extent.width, placed.graphic->extent.height};
  const PixelRect target = scaled(extent);
  for_each_point(patches_touching(intersection(extent, part)), [&](Cell position) {
    const PixelRect origin = scaled_patch(position);
    patch_at(position).add(placed, {target.x - origin.x, target.y - origin.y, target.width, target.height},
                           scene.graphics, scene.time);
  });
}

}  // namespace cotile::web
