#pragma once

// A cell terrain's mask has a bit for each neighbour of the same terrain, clockwise from 1 for north to 128
// for north-west.

#include <array>
#include <cstdint>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

enum class TerrainKind : std::uint8_t { corner, blob, edge };

// In the order of the mask's bits.
inline constexpr std::array<Cell, 8> neighbour_steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
inline constexpr Mask side_bits = 0b0101'0101;

// Drops the diagonals that make no difference: all for an edge terrain, and else those that lack a side next
// to them.
constexpr Mask reduced(Mask mask, TerrainKind kind) {
  const unsigned sides = mask & side_bits;
  if (kind == TerrainKind::edge) return static_cast<Mask>(sides);
  const unsigned between_sides = (sides << 1U) & ((sides >> 1U) | (sides << 7U));
  return static_cast<Mask>(sides | (mask & between_sides));
}

// Of a tile in the middle of a large patch.
constexpr Mask full_mask_of(TerrainKind kind) {
  return kind == TerrainKind::corner ? full_mask : reduced(0xFF, kind);
}

// Every mask that needs a tile, in order.
std::vector<Mask> masks_of(TerrainKind kind);

// How unlike two masks are. One wrong side counts for more than all wrong diagonals.
int unlikeness(Mask one, Mask other, TerrainKind kind);

// `holds` says whether a cell on the map has the terrain. A blob goes on beyond the map's edge. So does a
// road, but only straight on, or it would have spurs all along the border.
template <typename Holds>
Mask cell_mask(Cell cell, TerrainKind kind, CellRect bounds, Holds holds) {
  const bool is_edge = kind == TerrainKind::edge;
  unsigned mask = 0;
  for (unsigned bit = 0; bit < neighbour_steps.size(); bit += is_edge ? 2 : 1) {
    const Cell step = neighbour_steps[bit];
    const Cell next{cell.x + step.x, cell.y + step.y};
    const Cell opposite{cell.x - step.x, cell.y - step.y};
    const bool joins =
        bounds.contains(next) ? holds(next) : !is_edge || (bounds.contains(opposite) && holds(opposite));
    if (joins) mask |= 1U << bit;
  }
  return reduced(static_cast<Mask>(mask), kind);
}

}  // namespace cotile
