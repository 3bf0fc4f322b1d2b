#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "common/map/art/tileset.hpp"

namespace cotile {

// Picks a corner set's tile for a cell. Real sets often lack shapes, so where no tile has the four corners,
// those that have the most of them stand in.
class CornerLookup {
 public:
  // The set must outlive this.
  explicit CornerLookup(const CornerSet& set) : set_(&set) {}

  // skipped_corner matches anything. Gives no_tile if no tile has any of the terrains in the right place.
  Tile pick(CellCorners corners, std::uint64_t hash);
  [[nodiscard]] bool has(CellCorners corners) const;

 private:
  using Choices = std::vector<const CornerSet::Choice*>;

  [[nodiscard]] Choices nearest(CellCorners corners) const;

  const CornerSet* set_;
  std::map<CellCorners, Choices> known_;
};

}  // namespace cotile
