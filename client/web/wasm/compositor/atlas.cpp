#include "client/web/wasm/compositor/atlas.hpp"

#include <utility>

namespace cotile::web {

void Atlas::add(Tile tile, const Bitmap& bitmap) {
  if (4 * ++count_ > slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.tile != no_tile) slots_[index_of(slot.tile)] = slot;
    }
  }
  slots_[index_of(tile)] = {tile, static_cast<std::uint32_t>(pixels_.size())};
  pixels_.insert(pixels_.end(), bitmap.pixels.begin(), bitmap.pixels.end());
}

std::size_t Atlas::bytes() const {
  return (slots_.size() * sizeof(Slot)) + (pixels_.size() * sizeof(Rgba));
}

}  // namespace cotile::web
