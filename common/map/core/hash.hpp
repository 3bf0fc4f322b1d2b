#pragma once

#include <cstdint>

#include "common/map/core/geometry.hpp"

namespace cotile {

// A random number for each seed and cell. Changing it changes the variants on every existing map.
constexpr std::uint64_t hash_of(std::uint64_t seed, Cell cell) {
  std::uint64_t hash =
      (std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U) | static_cast<std::uint32_t>(cell.y);
  hash += seed * 0x9E3779B97F4A7C15U;
  hash = (hash ^ (hash >> 30U)) * 0xBF58476D1CE4E5B9U;  // SplitMix64's finaliser.
  hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EBU;
  return hash ^ (hash >> 31U);
}

// From 0 up to, but without, 1.
constexpr double share_of(std::uint64_t hash) {
  return static_cast<double>(hash >> 11U) / 0x1p53;
}

// Picks by weight from a list that is not empty.
template <typename List, typename Weight>
const auto& pick_by_weight(const List& list, std::uint64_t hash, Weight weight_of) {
  double total = 0;
  for (const auto& entry : list) total += weight_of(entry);
  double ticket = share_of(hash) * total;
  for (const auto& entry : list) {
    ticket -= weight_of(entry);
    if (ticket < 0) return entry;
  }
  return list.back();
}

}  // namespace cotile
