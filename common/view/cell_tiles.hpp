#pragma once

#include <array>
#include <vector>

#include "cotile/map/chunk.hpp"
#include "cotile/map/geometry.hpp"
#include "cotile/map/ids.hpp"
#include "cotile/map/outline.hpp"

namespace cotile {

// One tile of a terrain's sheet. Both point into the outline.
struct CellTile {
  const Terrain* terrain = nullptr;
  const SheetTile* tile = nullptr;
};

// The rule for which tiles the cells of one layer draw:
//  1. If a corner is empty, tile 0 of the layer's background sheet.
//  2. The lowest terrain present, with the mask of all corners that are not empty.
//  3. Each higher terrain, with the mask of its own corners.
// A terrain that the outline does not list counts as empty. Variants are picked by weight, with a hash of
// layer and position, so every client and every export agrees.
class CellTiles {
 public:
  // The outline must outlive this, unchanged.
  CellTiles(const Outline& outline, const Layer& layer);

  // Lowest first. Valid until the next call.
  const std::vector<CellTile>& at(Cell cell, CellCorners corners);

 private:
  void add(const Terrain& terrain, Mask mask, Cell cell);

  LayerId layer_;
  const Terrain* background_;
  std::array<const Terrain*, 256> terrains_{};  // By id. The addresses are in stacking order.
  std::vector<CellTile> tiles_;
};

}  // namespace cotile
