#include "common/map/map.hpp"

#include <utility>

#include "common/map/projection.hpp"

namespace cotile {

void Map::set_outline(Outline next) {
  outline = std::move(next);
  add_grids();
}

void Map::add_grids() {
  for (const Layer& layer : outline.layers) {
    if (layer.kind == LayerKind::tiles) add_grids(layer.id, layer.base);
  }
}

void Map::add_grids(LayerId layer, TerrainId base) {
  tiles.try_emplace(layer, base);
  tiles.try_emplace(cell_grid_of(layer), no_terrain);
}

const TileLayer& Map::cell_grid(LayerId layer) const {
  static const TileLayer empty(no_terrain);
  const auto found = tiles.find(cell_grid_of(layer));
  return found == tiles.end() ? empty : found->second;
}

void Map::for_each_object_on(CellRect cells, const std::function<void(const Object&)>& visit) const {
  scenery.for_each_touching(pixels_of(cells, outline), [&](const Object& object) {
    if (overlaps(cells_touching(object, outline), cells)) visit(object);
  });
}

}  // namespace cotile
