#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "common/map/outline.hpp"

namespace cotile {

// The tiles of imported terrains that have since been given a sheet. An import keeps many such tiles as
// overrides, which would otherwise show as a patchwork in the new art.
class ReplacedTiles {
 public:
  // The outline must outlive this, unchanged.
  explicit ReplacedTiles(const Outline& outline);

  // Whether the tile is old art for one of these terrains.
  [[nodiscard]] bool includes(Tile tile, CellCorners terrains) const;

 private:
  const Outline& outline_;
  std::set<std::pair<std::uint32_t, TerrainId>> tiles_;
};

}  // namespace cotile
