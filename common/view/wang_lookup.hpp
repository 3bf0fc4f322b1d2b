#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/map/outline.hpp"

namespace cotile {

// A tile's terrains in the order of a cell mask's bits.
using WangSlots = std::array<TerrainId, 8>;
WangSlots slots_of(const CornerSet::Choice& choice);

// Picks the tiles of a mixed or an edge set. Tiled colours a tile's sides and corners, and has no colour for
// its middle. So one colour, or none, counts as the ground: a painted cell asks for its own terrain in each
// slot that its mask has, and for the ground in the others. Two neighbours then always agree on the slots
// that they share.
class WangLookup {
 public:
  // The set must outlive this. Of grounds that fit equally well, it takes the lowest in the stack.
  WangLookup(const CornerSet& set, const std::vector<Terrain>& stack);

  // How many different shapes the set has tiles for, over all its terrains.
  [[nodiscard]] std::size_t shape_count() const { return shapes_.size(); }
  // How many of this terrain's shapes have no tile.
  [[nodiscard]] std::size_t missing_shapes(TerrainId terrain) const;

  // Where a shape is missing, the likest stands in. Gives no_tile if the terrain has no tile at all.
  [[nodiscard]] Tile pick(TerrainId terrain, Mask mask, std::uint64_t hash) const;

  // Whether the set has the tile, with the terrain on just those sides and corners.
  [[nodiscard]] bool fits(Tile tile, TerrainId terrain, Mask mask) const;
  // The terrain of a cell that shows the tile: the commonest of its colours, other than the ground.
  [[nodiscard]] TerrainId terrain_of(const CornerSet::Choice& choice) const;

 private:
  using Shape = std::pair<TerrainId, Mask>;
  using Choices = std::vector<const CornerSet::Choice*>;

  // Nothing for a tile that no cell asks for. A tile of nothing but ground is the ground's, with mask 0.
  [[nodiscard]] std::optional<Shape> shape_of(const CornerSet::Choice& choice, TerrainId ground) const;
  [[nodiscard]] std::map<Shape, Choices> shapes_over(TerrainId ground) const;
  [[nodiscard]] const Choices* likest(TerrainId terrain, Mask mask) const;

  const CornerSet* set_;
  TerrainId ground_ = no_terrain;
  std::map<Shape, Choices> shapes_;
  std::map<Tile, const CornerSet::Choice*> by_tile_;
};

}  // namespace cotile
