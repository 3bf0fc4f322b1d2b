#include "client/web/wasm/compositor/graphics.hpp"

#include <bit>
#include <optional>
#include <utility>

#include "common/map/projection.hpp"
#include "common/view/sampler.hpp"

namespace cotile::web {
namespace {

template <typename... Numbers>
std::size_t hash_together(Numbers... numbers) {
  constexpr std::size_t odd_multiplier = 0x9E3779B1;
  std::size_t hash = 0;
  ((hash = (std::rotl(hash, 5) ^ static_cast<std::size_t>(numbers)) * odd_multiplier), ...);
  return hash;
}

// In a collection, each tile has a size of its own.
bool has_frames_of_one_size(const Outline& outline, CellTile tile) {
  const Tileset* tileset = tileset_of(outline.tilesets, tile.plain);
  return tileset == nullptr || !tileset->image.empty();
}

}  // namespace

std::size_t Graphics::Hash::operator()(const TileKey& key) const {
  return hash_together(std::bit_cast<std::uintptr_t>(key.sheet_tile), key.plain, key.style.tint);
}

std::size_t Graphics::Hash::operator()(const DrawKey& key) const {
  const Draw& draw = key.draw;
  const std::hash<double> exact;
  return hash_together(draw.terrain, draw.sprite, draw.tile, draw.source.x, draw.source.y, draw.tint,
                       key.extent.width, key.extent.height, exact(draw.target.x), exact(draw.target.y),
                       exact(draw.rotation));
}

PlacedGraphic Graphics::of_draw(const Draw& draw, PixelRect bounds) {
  const PixelRect extent = intersection(Sampler(draw).extent(), bounds);
  if (extent.empty()) return {};
  DrawKey key{draw, {extent.width, extent.height}};
  key.draw.target = Sampler::placed_target(draw);
  key.draw.target.x -= extent.x;
  key.draw.target.y -= extent.y;
  key.draw.remaining_ms = 0;

  const auto [entry, is_new] = graphics_.try_emplace(key);
  if (is_new) entry->second = {key.draw, key.extent, &*images_.try_emplace(image_of(outline_, draw)).first};
  return {&entry->second, {extent.x, extent.y}, draw.remaining_ms};
}

PlacedGraphic Graphics::of_tile(CellTile tile, Cell cell, PixelRect box, TileStyle style,
                                AnimationTime time) {
  const auto [entry, is_new] = tiles_.try_emplace({tile.tile, tile.plain, {box.width, box.height}, style});
  TileGraphic& known = entry->second;
  if (is_new) {
    known = {tile, cell, style};
    show_at(known, 0);
    known.is_animated = known.placed.remaining_ms != 0;
  }
  if (known.is_animated && known.time != time) show_at(known, time);

  PlacedGraphic placed = known.placed;
  placed.is_still = !known.is_animated;
  placed.position = {box.x + placed.position.x, box.y + placed.position.y};
  return placed;
}

void Graphics::animate(PlacedGraphic& placed, AnimationTime time) {
  TileGraphic& frames = *placed.frames;
  if (frames.time != time) show_at(frames, time);
  placed.graphic = frames.placed.graphic;
  placed.remaining_ms = frames.placed.remaining_ms;
}

void Graphics::show_at(TileGraphic& tile, AnimationTime time) {
  tile.time = time;
  std::optional<Draw> draw = draw_of(outline_, tile.tile, tile.cell, time);
  if (!draw) return;
  const PixelRect box = pixels_of({tile.cell.x, tile.cell.y, 1, 1}, outline_);
  draw->target.x -= box.x;
  draw->target.y -= box.y;
  draw->tint = tile.style.tint;
  draw->blend = tile.style.blend;
  tile.placed = of_draw(*draw, Sampler(*draw).extent());
  if (draw->remaining_ms != 0 && has_frames_of_one_size(outline_, tile.tile)) tile.placed.frames = &tile;
}

const Bitmap* Graphics::bitmap_of(Graphic& graphic, PixelSize size) {
  Bitmap& bitmap = graphic.bitmaps[parity_of(size)];
  if (size.width == 0 || size.height == 0) return nullptr;
  if (bitmap.size == size) return &bitmap;

  const auto& [id, art] = *graphic.art;
  if (art.rect().empty()) {
    missing_images_.insert(id);
    return nullptr;
  }
  bitmap_pixels_ -= bitmap.pixels.size();
  bitmap = rasterise(graphic.draw, art, graphic.extent, size);
  bitmap_pixels_ += bitmap.pixels.size();
  return &bitmap;
}

std::set<ImageId> Graphics::take_missing_images() {
  return std::exchange(missing_images_, {});
}

std::size_t Graphics::bytes() const {
  std::size_t in_atlases = 0;
  for (const auto& [key, atlas] : atlases_) in_atlases += atlas.bytes();
  return in_atlases + (bitmap_pixels_ * sizeof(Rgba)) +
         (graphics_.size() * (sizeof(DrawKey) + sizeof(Graphic))) +
         (tiles_.size() * (sizeof(TileKey) + sizeof(TileGraphic)));
}

}  // namespace cotile::web
