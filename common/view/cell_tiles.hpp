#pragma once

#include <array>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/map/outline.hpp"
#include "common/view/corner_lookup.hpp"
#include "common/view/replaced_tiles.hpp"

namespace cotile {

// One tile of a terrain's sheet, pointing into the outline, or else a tile of a tileset.
struct CellTile {
  const Terrain* terrain = nullptr;
  const SheetTile* tile = nullptr;
  Tile plain = no_tile;
};

// The rule for which tiles the cells of one layer draw. An override is drawn alone. Otherwise:
//  1. If a corner is empty, tile 0 of the layer's background sheet.
//  2. For each corner set that has a terrain here, its tile for these corners. Sets with clear edges come
//  last.
//  3. If there was none, the lowest sheet terrain present, with the mask of all corners that are not empty.
//  4. Each other sheet terrain, with the mask of its own corners.
// A terrain that the outline does not list counts as empty. Variants are picked by weight, with a hash of
// layer and position, so every client and every export agrees.
class CellTiles {
 public:
  // The outline must outlive this, unchanged.
  CellTiles(const Outline& outline, const Layer& layer);
  CellTiles(const CellTiles&) = delete;
  CellTiles& operator=(const CellTiles&) = delete;

  // Lowest first. Valid until the next call.
  const std::vector<CellTile>& at(Cell cell, CellCorners corners, Tile overridden = derived_tile);

 private:
  void add(const Terrain& terrain, Mask mask, Cell cell);
  void add_from_sets(Cell cell, CellCorners corners);

  LayerId layer_;
  ReplacedTiles replaced_;
  const Terrain* background_;
  std::array<const Terrain*, 256> terrains_{};  // By id. The addresses are in stacking order.
  std::vector<CornerLookup> sets_;
  std::array<CornerLookup*, 256> set_of_{};  // By id. Null for a terrain with a sheet.
  std::vector<CornerLookup*> present_;       // The sets on the cell at hand, lowest first.
  std::vector<CellTile> tiles_;
};

// Null if the sheet has no tile for the mask. Weight 0 is picked only when there is nothing else.
const SheetTile* pick_variant(const Sheet& sheet, Mask mask, std::uint64_t hash);

}  // namespace cotile
