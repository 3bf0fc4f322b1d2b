#include "common/formats/tiled/tile_meanings.hpp"

#include <functional>
#include <optional>
#include <utility>

#include "common/view/wang_lookup.hpp"

namespace cotile::tiled {
namespace {

TileMeanings meanings_in(const CornerSet& set, const Outline& outline) {
  std::optional<WangLookup> lookup;
  if (set.kind != TerrainKind::corner) lookup.emplace(set, outline.terrains);
  TileMeanings meanings;
  for (const CornerSet::Choice& choice : set.choices) {
    if (raw(choice.tile) != number_of(choice.tile)) continue;  // A flipped copy of another.
    const TileMeaning meaning = lookup ? TileMeaning{.cell_terrain = lookup->terrain_of(choice)}
                                       : TileMeaning{.corners = choice.corners};
    meanings.emplace(raw(choice.tile), meaning);
  }
  return meanings;
}

TileMeaning meaning_of(const SheetTile& tile, const Terrain& terrain) {
  if (terrain.is_on_cells()) return {.cell_terrain = terrain.id};
  TileMeaning meaning;
  for (unsigned bit = 0; bit < meaning.corners.size(); ++bit)
    meaning.corners[bit] = (tile.mask >> bit & 1U) != 0 ? terrain.id : no_terrain;
  return meaning;
}

}  // namespace

TileMeanings meanings_of_tiles(Stack stack, const Outline& outline, const SheetNumbers& sheets) {
  std::unordered_map<std::uint32_t, std::int64_t> uses;
  for (const Tiles& tiles : stack) {
    for (const Tile tile : tiles) {
      if (tile != no_tile && !outline.corner_sets.empty()) ++uses[number_of(tile)];
    }
  }
  std::multimap<std::pair<std::int64_t, bool>, TileMeanings, std::greater<>> ranked;
  for (const CornerSet& set : outline.corner_sets) {
    TileMeanings used = meanings_in(set, outline);
    std::erase_if(used, [&](const auto& entry) { return !uses.contains(entry.first); });
    std::int64_t cells = 0;
    for (const auto& [number, meaning] : used) cells += uses.at(number);
    ranked.emplace(std::pair(cells, set.kind == TerrainKind::corner), std::move(used));
  }

  TileMeanings all;
  for (auto& [rank, meanings] : ranked) all.merge(meanings);
  for (auto [id, number] : sheets) {
    const Terrain& terrain = *outline.find(id);
    for (const SheetTile& tile : terrain.sheet.tiles) all[number++] = meaning_of(tile, terrain);
  }
  return all;
}

}  // namespace cotile::tiled
