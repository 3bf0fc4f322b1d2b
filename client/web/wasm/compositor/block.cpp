#include "client/web/wasm/compositor/block.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "client/web/wasm/compositor/cell_boxes.hpp"
#include "common/view/layer_tiles.hpp"

namespace cotile::web {
namespace {

// Lays the tiles of one layer on the patches that their cells cover exactly.
class AtlasPainter {
 public:
  AtlasPainter(const Scene& scene, TileStyle style, PixelSize tile)
      : graphics_(scene.graphics), time_(scene.time), style_(style), box_{0, 0, tile.width, tile.height} {}

  // False, and nothing is laid, unless the tile stands still and fills just its cell.
  bool lay(Tile tile, Patch& patch) {
    Atlas*& atlas = atlases_[parity_of(patch.size())];
    if (atlas == nullptr) atlas = &graphics_.atlas_for(style_.tint, patch.size());
    const Rgba* pixels = atlas->find(tile);
    if (pixels == nullptr) pixels = add_to(*atlas, tile, patch.size());
    if (pixels != nullptr) lay_whole(pixels, patch.top());
    return pixels != nullptr;
  }

 private:
  // Inlined, this rare case would slow the common one down.
  [[gnu::noinline]] const Rgba* add_to(Atlas& atlas, Tile tile, PixelSize size) {
    const PlacedGraphic placed = graphics_.of_tile({.plain = tile}, {}, box_, style_, time_);
    if (placed.graphic == nullptr || !placed.is_still || placed.extent() != box_) return nullptr;
    const Bitmap* bitmap = graphics_.bitmap_of(*placed.graphic, size);
    if (bitmap == nullptr) return nullptr;
    atlas.add(tile, *bitmap);
    return atlas.find(tile);
  }

  Graphics& graphics_;
  AnimationTime time_;
  TileStyle style_;
  PixelRect box_;
  std::array<Atlas*, 4> atlases_{};  // By the parity of their size.
};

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
  for_each_point(grid_, [&](Cell position) {
    if (patch_at(position).contents_until_ms() <= now_ms)
      refilled = united(refilled, {position.x, position.y, 1, 1});
  });
  if (!refilled.empty()) refill(scene, refilled);

  const PixelRect whole = scaled(area_);
  if (image_.rect().empty()) {
    if (std::ranges::all_of(patches_, &Patch::is_blank)) return;
    image_ = Image({whole.width, whole.height});
  }
  Bitmap picture;
  for_each_point(grid_, [&](Cell position) {
    Patch& patch = patch_at(position);
    if (!refilled.contains(position) && patch.until_ms() > now_ms) return;
    patch.compose(picture, scene.graphics, scene.time);
    const PixelRect target = scaled_patch(position);
    if (!target.empty()) copy_to(image_, picture, {target.x - whole.x, target.y - whole.y});
  });
}

void Block::forget_graphics() {
  for (Patch& patch : patches_) patch.forget_graphics();
}

std::uint64_t Block::until_ms() const {
  std::uint64_t first = never_ms;
  for (const Patch& patch : patches_) first = std::min(first, patch.until_ms());
  return first;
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
  const auto add_tile = [&](CellTile tile, Cell cell) {
    add(scene, scene.graphics.of_tile(tile, cell, boxes.of(cell), style, scene.time), placement.offset, part);
  };

  // Where each cell lies exactly on a patch, most tiles are laid straight from an atlas.
  const CellRect touched = cells_touching(seen, tile_);
  const bool is_aligned = !outline.stagger && !outline.isometric_origin && pixels_of(touched, tile_) == seen;
  const CellRect aligned = is_aligned && style.blend == Blend::normal ? touched : CellRect{};
  const CellRect patches = patches_touching(part);
  AtlasPainter painter(scene, style, tile_);

  for_each_cell_back_to_front(tiles.cells(), outline, [&](Cell cell) {
    const Tile plain = tiles.plain_at(cell);
    if (plain == no_tile) return;
    if (plain == derived_tile) {
      for (const CellTile tile : tiles.at(cell)) add_tile(tile, cell);
      return;
    }
    const Cell position{patches.x + cell.x - aligned.x, patches.y + cell.y - aligned.y};
    if (!aligned.contains(cell) || !painter.lay(plain, patch_at(position))) add_tile({.plain = plain}, cell);
  });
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
