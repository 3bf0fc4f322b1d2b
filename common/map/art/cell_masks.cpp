#include "common/map/art/cell_masks.hpp"

#include <bit>

namespace cotile {

std::vector<Mask> masks_of(TerrainKind kind) {
  std::vector<Mask> masks;
  for (unsigned number = 0; number <= full_mask_of(kind); ++number) {
    const auto mask = static_cast<Mask>(number);
    if (kind == TerrainKind::corner ? mask != 0 : reduced(mask, kind) == mask) masks.push_back(mask);
  }
  return masks;
}

int unlikeness(Mask one, Mask other, TerrainKind kind) {
  const unsigned wrong = one ^ other;
  return std::popcount(wrong) + (kind == TerrainKind::corner ? 0 : 4 * std::popcount(wrong & side_bits));
}

}  // namespace cotile
