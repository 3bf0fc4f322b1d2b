#include "client/web/wasm/compositor/atlas_painter.hpp"

#include <algorithm>

namespace cotile::web {

// Inlined, its loops would have too few registers.
[[gnu::noinline]] std::size_t AtlasPainter::lay(std::span<const Tile> tiles, Patch* patches) {
  constexpr std::size_t batch_max = 32;
  std::size_t done = 0;
  while (done < tiles.size()) {
    // Looking a batch up before laying any of it lets the processor wait for all its memory at once.
    std::array<const Rgba*, batch_max> found;
    const std::size_t wanted = std::min(batch_max, tiles.size() - done);
    std::size_t count = 0;
    for (; count < wanted; ++count) {
      const Tile tile = tiles[done + count];
      found[count] = tile == no_tile ? nullptr : find(tile, patches[done + count].size());
      if (found[count] == nullptr && tile != no_tile) break;
    }
    for (std::size_t index = 0; index < count; ++index) {
      if (found[index] != nullptr) lay_whole(found[index], patches[done + index].top());
    }
    done += count;
    if (count < wanted && !add(tiles[done], patches[done].size())) break;
  }
  return done;
}

const Rgba* AtlasPainter::find(Tile tile, PixelSize size) const {
  const Atlas* atlas = atlases_[parity_of(size)];
  return atlas == nullptr ? nullptr : atlas->find(tile);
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
