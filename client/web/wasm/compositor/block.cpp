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
    for (const PlacedGraphic& placed : scene.list(*layer, area_, part)) add(scene, placed, part);
  }
}

void Block::add(const Scene& scene, const PlacedGraphic& placed, PixelRect part) {
  const PixelRect extent = placed.extent();
  if (!overlaps(extent, part)) return;

  // Most tiles cover exactly one patch.
  const Cell first{(extent.x - area_.x) / tile_.width, (extent.y - area_.y) / tile_.height};
  const PixelRect covered{area_.x + (first.x * tile_.width), area_.y + (first.y * tile_.height), tile_.width,
                          tile_.height};
  if (extent == covered && extent.right() <= part.right() && extent.bottom() <= part.bottom()) {
    Patch& patch = patch_at(first);
    return patch.add(placed, {0, 0, patch.size().width, patch.size().height}, scene.graphics, scene.time);
  }

  const PixelRect target = scaled(extent);
  for_each_point(patches_touching(intersection(extent, part)), [&](Cell position) {
    const PixelRect origin = scaled_patch(position);
    patch_at(position).add(placed, {target.x - origin.x, target.y - origin.y, target.width, target.height},
                           scene.graphics, scene.time);
  });
}

}  // namespace cotile::web
