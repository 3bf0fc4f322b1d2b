#include "client/web/wasm/compositor/atlas_painter.hpp"

#include <algorithm>

namespace cotile::web {

// Inlined, its loops would have too few registers.
[[gnu::noinline]] std::size_t AtlasPainter::lay(std::span<const Tile> tiles, Patch* patches) {
  std::size_t done = 0;
  while (done < tiles.size()) {
    // Looking a batch up before laying any of it lets the processor wait for all its memory at once.
    const std::size_t wanted = std::min(batch_.size(), tiles.size() - done);
    std::size_t count = 0;
    std::size_t found = 0;
    for (; count < wanted; ++count) {
      const Tile tile = tiles[done + count];
      if (tile == no_tile) continue;
      Patch& patch = patches[done + count];
      const Atlas* atlas = atlases_[parity_of(patch.size())];
      const Atlas::Entry* entry = atlas == nullptr ? nullptr : atlas->find(tile);
      if (entry == nullptr) break;
      batch_[found++] = {atlas->pixels_of(*entry), patch.top().pixels.data() + entry->skipped};
    }
    for (const auto& [top, bottom] : std::span(batch_).first(found)) lay_fours(top, bottom);
    done += count;
    if (count < wanted && !add(tiles[done], patches[done].size())) break;
  }
  return done;
}

// False if the tile does not belong in an atlas.
[[gnu::noinline]] bool AtlasPainter::add(Tile tile, PixelSize size) {
  if (tile == derived_tile) return false;
  Graphics& graphics = scene_.graphics;
  Atlas*& atlas = atlases_[parity_of(size)];
  if (atlas == nullptr) atlas = &graphics.atlas_for(style_.tint, size);
  if (atlas->find(tile) != nullptr) return true;

  const PixelRect box = pixels_of({0, 0, 1, 1}, scene_.map.outline.tile);
  const PlacedGraphic placed = graphics.of_tile({.plain = tile}, {}, box, style_, scene_.time);
  if (placed.graphic == nullptr || !placed.is_still || placed.extent() != box) return false;
  const Bitmap* bitmap = graphics.bitmap_of(*placed.graphic, size);
  if (bitmap != nullptr) atlas->add(tile, *bitmap);
  return bitmap != nullptr;
}

}  // namespace cotile::web
