#include "common/view/cell_terrain_tiles.hpp"

#include <algorithm>

#include "common/map/core/hash.hpp"
#include "common/map/grid/cell_grid.hpp"

namespace cotile {

CellTerrainTiles::CellTerrainTiles(const Outline& outline, LayerId layer, const TileLayer& grid)
    : outline_(outline), layer_(layer), grid_(grid), replaced_(outline), chunk_(&grid.chunk(position_)) {
  for (const Terrain& terrain : outline.terrains) {
    if (terrain.is_on_cells()) terrains_[raw(terrain.id)] = &terrain;
  }
}

const WangLookup* CellTerrainTiles::lookup_for(TerrainId terrain) {
  for (const CornerSet& set : outline_.corner_sets) {
    if (std::ranges::count(set.terrains, terrain) > 0)
      return &lookups_.try_emplace(&set, set, outline_.terrains).first->second;
  }
  return nullptr;
}

std::optional<CellTile> CellTerrainTiles::at(Cell cell) {
  if (chunk_holding(cell) != position_) {
    position_ = chunk_holding(cell);
    chunk_ = &grid_.chunk(position_);
  }
  const CornerRect held = corners_of(cells_of(position_));
  const auto terrain_at = [&](Cell other) {
    const Corner point{other.x, other.y};
    return held.contains(point) ? chunk_->at(within(position_, point)) : grid_.at(point);
  };
  const Terrain* terrain = terrains_[raw(terrain_at(cell))];
  if (terrain == nullptr) return std::nullopt;

  const Tile placed = chunk_->overrides().empty() ? derived_tile : chunk_->tile_at(within(position_, cell));
  const bool is_placed =
      placed != derived_tile && placed != ended_override && !replaced_.includes(placed, {terrain->id});
  if (is_placed && (raw(placed) & variant_bit) == 0) return CellTile{.plain = placed};

  const Sheet& sheet = terrain->sheet;
  const Mask mask = cell_mask(cell, sheet.kind, outline_.bounds,
                              [&](Cell other) { return terrain_at(other) == terrain->id; });
  const std::uint64_t hash = hash_of(raw(layer_), cell);
  if (const SheetTile* variant = pick_variant(sheet, mask, hash)) return CellTile{terrain, variant};
  const WangLookup* lookup = lookup_for(terrain->id);
  if (lookup == nullptr) return std::nullopt;
  const Tile pasted = is_placed ? renumbered(outline_.tilesets, Tile{raw(placed) & ~variant_bit}) : no_tile;
  const bool keeps_variant = is_placed && lookup->fits(pasted, terrain->id, mask);
  const Tile tile = keeps_variant ? pasted : lookup->pick(terrain->id, mask, hash);
  return tile == no_tile ? std::nullopt : std::optional(CellTile{.plain = tile});
}

}  // namespace cotile
