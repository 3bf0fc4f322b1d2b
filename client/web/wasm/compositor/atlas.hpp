#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "client/web/wasm/compositor/bitmap.hpp"
#include "common/base/ids.hpp"

namespace cotile::web {

// Bitmaps of one size, by tile. A frame may look up 50,000 of them, and a std::unordered_map would spend most
// of that frame waiting for memory. So this is a flat hash table, and the pixels lie close together.
class Atlas {
 public:
  // A bitmap without the transparent pixels at its start and end, which for decoration are most of them.
  struct Entry {
    Tile tile = no_tile;
    std::uint32_t skipped = 0;  // This and the count are multiples of four.
    std::uint32_t count = 0;
    std::uint32_t first_pixel = 0;
  };

  // Null if it has not been added. Valid until the next `add`.
  [[nodiscard]] const Entry* find(Tile tile) const {
    const Entry& entry = slots_[index_of(tile)];
    return entry.tile == no_tile ? nullptr : &entry;
  }

  [[nodiscard]] std::span<const Rgba> pixels_of(const Entry& entry) const {
    return std::span(pixels_).subspan(entry.first_pixel, entry.count);
  }

  void add(Tile tile, const Bitmap& bitmap);

  [[nodiscard]] std::size_t bytes() const;

 private:
  // Of the tile's slot, or of the free one that it would take.
  [[nodiscard]] std::size_t index_of(Tile tile) const {
    // A tileset's tiles get neighbouring slots. Each way to flip them starts somewhere else.
    constexpr std::uint32_t odd_multiplier = 0x9E3779B1;
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = (raw(tile) + ((raw(tile) >> 28U) * odd_multiplier)) & mask;
    while (slots_[index].tile != tile && slots_[index].tile != no_tile)
      index = (index + odd_multiplier) & mask;
    return index;
  }

  std::vector<Entry> slots_ =
      std::vector<Entry>(64);  // A power of two, of which at most a quarter are taken.
  std::size_t count_ = 0;
  std::vector<Rgba> pixels_;
};

}  // namespace cotile::web
