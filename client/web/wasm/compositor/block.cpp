#include "client/web/wasm/compositor/block.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace cotile::web {

Block::Block(PixelRect area, PixelSize tile, double scale)
    : area_(area),
      tile_(tile),
      scale_(scale),
      grid_(patches_touching(area)),
      patches_(static_cast<std::size_t>(grid_.area())) {}

PixelRect Block::paint(const Scene& scene, PixelRect stale) {
  const auto is_due = [&](const Patch& patch) { return scene.time && patch.until_ms <= *scene.time; };
  CellRect restacked = patches_touching(stale);
  for_each_point(grid_, [&](Cell position) {
    const Patch& patch = patch_at(position);
    if (is_due(patch) && patch.stack.empty()) restacked = united(restacked, {position.x, position.y, 1, 1});
  });
  if (!restacked.empty()) restack(scene, restacked);

  CellRect painted;
  for_each_point(grid_, [&](Cell position) {
    if (!restacked.contains(position) && !is_due(patch_at(position))) return;
    paint_patch(scene, position);
    painted = united(painted, {position.x, position.y, 1, 1});
  });
  const PixelRect changed = scaled(pixels_of_patches(painted));
  const PixelRect whole = scaled(area_);
  return {changed.x - whole.x, changed.y - whole.y, changed.width, changed.height};
}

void Block::forget_graphics() {
  for (Patch& patch : patches_) patch.stack = std::vector<PlacedGraphic>();
}

std::uint64_t Block::until_ms() const {
  std::uint64_t first = never;
  for (const Patch& patch : patches_) first = std::min(first, patch.until_ms);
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

void Block::restack(const Scene& scene, CellRect patches) {
  const std::vector<const Layer*> layers = shown_layers(scene.map.outline);
  for_each_point(patches, [&](Cell position) { patch_at(position).stack.clear(); });
  const PixelRect part = pixels_of_patches(patches);
  for (const Layer* layer : layers) {
    for (const PlacedGraphic& placed : scene.list(*layer, area_, part)) {
      for_each_point(patches_touching(intersection(placed.extent(), part)),
                     [&](Cell position) { patch_at(position).stack.push_back(placed); });
    }
  }
}

void Block::paint_patch(const Scene& scene, Cell position) {
  Patch& patch = patch_at(position);
  patch.until_ms = never;
  const PixelRect whole = scaled(area_);
  if (image_.rect().empty()) {
    if (patch.stack.empty()) return;
    image_ = Image({whole.width, whole.height});
  }

  const PixelRect target = scaled(pixels_of_patches({position.x, position.y, 1, 1}));
  scratch_.reset({target.width, target.height});
  bool has_all_frames = true;
  for (PlacedGraphic& placed : patch.stack) {
    if (placed.frames != nullptr) scene.graphics.animate(placed, scene.time);
    if (placed.remaining_ms != 0 && scene.time) {
      patch.until_ms = std::min(patch.until_ms, *scene.time + placed.remaining_ms);
      has_all_frames = has_all_frames && placed.frames != nullptr;
    }
    const PixelRect rect = scaled(placed.extent());
    const Bitmap* bitmap =
        rect.empty() ? nullptr : scene.graphics.bitmap_of(*placed.graphic, {rect.width, rect.height});
    if (bitmap != nullptr)
      lay(*bitmap, scratch_, {rect.x - target.x, rect.y - target.y}, placed.graphic->draw.blend);
  }
  if (!target.empty()) copy_to(image_, scratch_, {target.x - whole.x, target.y - whole.y});
  if (patch.until_ms == never || !has_all_frames) patch.stack = std::vector<PlacedGraphic>();
}

}  // namespace cotile::web
