#include "common/view/corner_lookup.hpp"

#include <algorithm>
#include <cstddef>

#include "common/map/core/hash.hpp"

namespace cotile {
namespace {

// How well a tile's corners match a cell's. It is 0 unless some corner has the same terrain in both.
int likeness(CellCorners wanted, CellCorners offered) {
  int terrains = 0;
  int gaps = 0;
  bool foreign = false;
  for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
    if (wanted[corner] == offered[corner]) ++(wanted[corner] == no_terrain ? gaps : terrains);
    foreign = foreign || std::ranges::count(wanted, offered[corner]) == 0;
  }
  if (terrains == 0) return 0;
  // The worst mismatch is a terrain that nobody painted here, then a missing piece, then a filled gap.
  return (foreign ? 0 : 12) + (3 * terrains) + (2 * gaps);
}

}  // namespace

Tile CornerLookup::pick(CellCorners corners, std::uint64_t hash) {
  auto found = known_.find(corners);
  if (found == known_.end()) found = known_.emplace(corners, nearest(corners)).first;
  const Choices& choices = found->second;
  if (choices.empty()) return no_tile;

  return pick_by_weight(choices, hash, [](const CornerSet::Choice* choice) { return choice->weight; })->tile;
}

bool CornerLookup::has(CellCorners corners) const {
  return std::ranges::binary_search(set_->choices, corners, {}, &CornerSet::Choice::corners);
}

CornerLookup::Choices CornerLookup::nearest(CellCorners corners) const {
  Choices best;
  int best_likeness = 1;
  for (const CornerSet::Choice& choice : set_->choices) {
    const int next = likeness(corners, choice.corners);
    if (choice.weight <= 0 || next < best_likeness) continue;
    if (next > best_likeness) best.clear();
    best_likeness = next;
    best.push_back(&choice);
  }
  return best;
}

}  // namespace cotile
