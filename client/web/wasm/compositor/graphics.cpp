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
  // A tileset's tiles get neighbouring hashes, which do not collide.
  const std::uint32_t number = number_of(key.plain);
  return number + (hash_together(raw(key.plain) - number, std::bit_cast<std::uintptr_t>(key.sheet_tile),
                                 key.style.tint) >>
                   16U);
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
  const TileKey key{tile.tile, tile.plain, {box.width, box.height}, style};
  Tiles::value_type*& recent = recent_tiles_[Hash{}(key) & (recent_tiles_.size() - 1)];
  if (recent == nullptr || recent->first != key) recent = &find_tile(key, tile, cell);
  TileGraphic& known = recent->second;
  if (known.is_animated && known.time != time) show_at(known, time);

  PlacedGraphic placed = known.placed;
  placed.position = {box.x + placed.position.x, box.y + placed.position.y};
  return placed;
}

Graphics::Tiles::value_type& Graphics::find_tile(const TileKey& key, CellTile tile, Cell cell) {
  const auto [entry, is_new] = tiles_.try_emplace(key, TileGraphic{tile, cell, key.style});
  if (is_new) {
    TileGraphic& graphic = entry->second;
    show_at(graphic, 0);
    graphic.is_animated = graphic.placed.remaining_ms != 0;
  }
  return *entry;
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
  Bitmap& bitmap = graphic.bitmaps[static_cast<std::size_t>((size.width & 1) + (2 * (size.height & 1)))];
  return bitmap.size == size ? &bitmap : rasterise_into(bitmap, graphic, size);
}

const Bitmap* Graphics::rasterise_into(Bitmap& bitmap, const Graphic& graphic, PixelSize size) {
  if (size.width == 0 || size.height == 0) return nullptr;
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
  return (bitmap_pixels_ * sizeof(Rgba)) + (graphics_.size() * (sizeof(DrawKey) + sizeof(Graphic))) +
         (tiles_.size() * (sizeof(TileKey) + sizeof(TileGraphic)));
}

}  // namespace cotile::web
