#pragma once

#include <array>
#include <map>
#include <optional>

#include "common/map/grid/tile_layer.hpp"
#include "common/view/cell_tiles.hpp"
#include "common/view/wang_lookup.hpp"

namespace cotile {

// The rule for the tile that a cell terrain draws, over whatever CellTiles gives: the one for the mask of its
// neighbours, unless an import or a paste left an override on the cell grid.
class CellTerrainTiles {
 public:
  // The outline and the layer's cell grid must outlive this, unchanged.
  CellTerrainTiles(const Outline& outline, LayerId layer, const TileLayer& grid);

  std::optional<CellTile> at(Cell cell);

 private:
  // Null if no set has the terrain.
  const WangLookup* lookup_for(TerrainId terrain);

  const Outline& outline_;
  LayerId layer_;
  const TileLayer& grid_;
  ReplacedTiles replaced_;
  std::array<const Terrain*, 256> terrains_{};  // By id.
  std::map<const CornerSet*, WangLookup> lookups_;
  // Cells are mostly asked for in rows, so the last chunk is kept at hand.
  ChunkPosition position_;
  const Chunk* chunk_;
};

}  // namespace cotile
