#include "common/map/outline.hpp"

#include <algorithm>

#include "common/map/grid/cell_grid.hpp"

namespace cotile {
namespace {

template <typename Entry, typename Id>
const Entry* find_in(const std::vector<Entry>& entries, Id id) {
  const auto found = std::ranges::find(entries, id, &Entry::id);
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace

const Layer* Outline::find(LayerId id) const {
  return find_in(layers, owner_of(id));
}

const Prefab* Outline::find(PrefabId id) const {
  return find_in(prefabs, id);
}

bool Outline::has_cell_terrains() const {
  return std::ranges::any_of(terrains, &Terrain::is_on_cells);
}

const Terrain* Outline::find(TerrainId id) const {
  return find_in(terrains, id);
}

const Sprite* Outline::find(SpriteId id) const {
  return find_in(sprites, id);
}

const Tileset* Outline::find(TilesetId id) const {
  return find_in(tilesets, id);
}

const TypeDefinition* Outline::find(TypeId id) const {
  return find_in(types, id);
}

const TypeDefinition* Outline::find_type(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &TypeDefinition::name);
  return found == types.end() ? nullptr : &*found;
}

}  // namespace cotile
