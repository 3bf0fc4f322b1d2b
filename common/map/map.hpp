#pragma once

#include <functional>
#include <map>

#include "common/base/ids.hpp"
#include "common/map/grid/cell_grid.hpp"
#include "common/map/grid/tile_layer.hpp"
#include "common/map/outline.hpp"
#include "common/map/scenery.hpp"

namespace cotile {

// A whole map on the server, or the subscribed part of one on a client.
// What lies on a layer that the outline no longer lists is kept, unseen, in case the removal is undone.
struct Map {
  Outline outline;
  std::map<LayerId, TileLayer> tiles;  // At least one for each tile layer of the outline.
  Scenery scenery;

  // Gives each new tile layer its empty grid.
  void set_outline(Outline next);
  // Makes a tile layer's grid and its cell grid, unless they exist.
  void add_grids(LayerId layer, TerrainId base);
  void add_grids();  // For each tile layer of the outline that has none.
  // Its corner x,y holds the cell terrain of the layer's cell x,y.
  [[nodiscard]] const TileLayer& cell_grid(LayerId layer) const;

  void for_each_object_on(CellRect cells, const std::function<void(const Object&)>& visit) const;
};

}  // namespace cotile
