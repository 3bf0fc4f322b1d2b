#include "common/view/replaced_tiles.hpp"

#include <algorithm>

namespace cotile {

ReplacedTiles::ReplacedTiles(const Outline& outline) : outline_(outline) {
  for (const CornerSet& set : outline.corner_sets) {
    for (const TerrainId id : set.terrains) {
      const Terrain* terrain = outline.find(id);
      if (terrain == nullptr || terrain->sheet.tiles.empty()) continue;
      for (const CornerSet::Choice& choice : set.choices) {
        if (std::ranges::count(choice.corners, id) + std::ranges::count(choice.sides, id) > 0)
          tiles_.emplace(number_of(choice.tile), id);
      }
    }
  }
}

bool ReplacedTiles::includes(Tile tile, CellCorners terrains) const {
  if (tiles_.empty()) return false;
  const std::uint32_t number = number_of(renumbered(outline_.tilesets, tile));
  return std::ranges::any_of(terrains, [&](TerrainId id) { return tiles_.contains({number, id}); });
}

}  // namespace cotile
