#include "client/web/wasm/compositor/atlas.hpp"

#include <algorithm>
#include <utility>

namespace cotile::web {

void Atlas::add(Tile tile, const Bitmap& bitmap) {
  if (4 * ++count_ > slots_.size()) {
    for (const Entry slot : std::exchange(slots_, std::vector<Entry>(2 * slots_.size()))) {
      if (slot.tile != no_tile) slots_[index_of(slot.tile)] = slot;
    }
  }

  std::span<const Rgba> shown = bitmap.pixels;
  const auto is_clear = [](std::span<const Rgba> four) { return std::ranges::count(four, Rgba{}) == 4; };
  while (!shown.empty() && is_clear(shown.first(4))) shown = shown.subspan(4);
  while (!shown.empty() && is_clear(shown.last(4))) shown = shown.first(shown.size() - 4);
  slots_[index_of(tile)] = {.tile = tile,
                            .skipped = static_cast<std::uint32_t>(shown.data() - bitmap.pixels.data()),
                            .count = static_cast<std::uint32_t>(shown.size()),
                            .first_pixel = static_cast<std::uint32_t>(pixels_.size())};
  pixels_.insert(pixels_.end(), shown.begin(), shown.end());
}

std::size_t Atlas::bytes() const {
  return (slots_.size() * sizeof(Entry)) + (pixels_.size() * sizeof(Rgba));
}

}  // namespace cotile::web
