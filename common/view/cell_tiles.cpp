#include "common/view/cell_tiles.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "common/map/core/hash.hpp"

namespace cotile {

CellTiles::CellTiles(const Outline& outline, const Layer& layer)
    : layer_(layer.id), replaced_(outline), background_(outline.find(layer.background)) {
  for (const Terrain& terrain : outline.terrains) {
    if (!terrain.is_on_cells()) terrains_[raw(terrain.id)] = &terrain;
  }
  if (background_ != nullptr && background_->is_on_cells()) background_ = nullptr;

  sets_.reserve(outline.corner_sets.size());
  for (const CornerSet& set : outline.corner_sets) {
    CornerLookup& lookup = sets_.emplace_back(set);
    for (const TerrainId id : set.terrains) {
      const Terrain* terrain = terrains_[raw(id)];
      if (terrain != nullptr && terrain->sheet.tiles.empty()) set_of_[raw(id)] = &lookup;
    }
  }
}

const std::vector<CellTile>& CellTiles::at(Cell cell, CellCorners corners, Tile overridden) {
  tiles_.clear();
  if (overridden != derived_tile && !replaced_.includes(overridden, corners)) {
    if (overridden != no_tile) tiles_.push_back({.plain = overridden});
    return tiles_;
  }

  if (background_ == nullptr && corners == CellCorners{}) return tiles_;

  std::array<const Terrain*, 4> stack{};
  std::ranges::transform(corners, stack.begin(), [this](TerrainId id) { return terrains_[raw(id)]; });
  std::ranges::sort(stack, std::less{});

  Mask occupied = 0;
  for (const Terrain* terrain : stack) {
    if (terrain != nullptr) occupied |= mask_of(corners, terrain->id);
  }

  if (background_ != nullptr && occupied != full_mask) add(*background_, 0, cell);
  const std::size_t before_sets = tiles_.size();
  add_from_sets(cell, corners);
  bool floored = tiles_.size() > before_sets;
  const Terrain* below = nullptr;
  for (const Terrain* terrain : stack) {
    if (std::exchange(below, terrain) == terrain || set_of_[raw(terrain->id)] != nullptr) continue;
    add(*terrain, std::exchange(floored, true) ? mask_of(corners, terrain->id) : occupied, cell);
  }
  return tiles_;
}

void CellTiles::add_from_sets(Cell cell, CellCorners corners) {
  // The corners as one set sees them, with `foreign` for the terrain that it does not have.
  const auto seen_by = [&](const CornerLookup* set, TerrainId foreign) {
    CellCorners seen{};
    std::ranges::transform(corners, seen.begin(), [&](TerrainId id) {
      if (terrains_[raw(id)] == nullptr) return no_terrain;
      return set_of_[raw(id)] == set ? id : foreign;
    });
    return seen;
  };
  const auto lets_through = [&](const CornerLookup* set) { return set->has(seen_by(set, no_terrain)); };

  present_.clear();
  for (const TerrainId id : corners) {
    CornerLookup* set = set_of_[raw(id)];
    if (set != nullptr && std::ranges::count(present_, set) == 0) present_.push_back(set);
  }
  std::ranges::sort(present_, {}, [&](const CornerLookup* set) { return std::pair(lets_through(set), set); });
  for (CornerLookup* set : present_) {
    // Under other terrain anything may lie. Over it, a set needs its tile with a clear edge.
    const bool is_over = set != present_.front() && lets_through(set);
    const Tile tile =
        set->pick(seen_by(set, is_over ? no_terrain : skipped_corner), hash_of(raw(layer_), cell));
    if (tile != no_tile) tiles_.push_back({.plain = tile});
  }
}

void CellTiles::add(const Terrain& terrain, Mask mask, Cell cell) {
  if (const SheetTile* tile = pick_variant(terrain.sheet, mask, hash_of(raw(layer_), cell))) {
    tiles_.push_back({&terrain, tile});
  }
}

const SheetTile* pick_variant(const Sheet& sheet, Mask mask, std::uint64_t hash) {
  const auto variants = std::ranges::equal_range(sheet.tiles, mask, {}, &SheetTile::mask);
  if (variants.empty()) return nullptr;

  std::uint64_t total_weight = 0;
  for (const SheetTile& tile : variants) total_weight += tile.weight;
  if (total_weight == 0) return &variants.front();

  auto tile = variants.begin();
  for (std::uint64_t ticket = hash % total_weight; ticket >= tile->weight; ++tile) ticket -= tile->weight;
  return &*tile;
}

}  // namespace cotile
