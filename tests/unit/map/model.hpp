#pragma once

// Naive models of corners, and generators that favour the places where chunks meet.

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "common/map/core/geometry.hpp"
#include "common/map/grid/footprint.hpp"

namespace cotile::model {

inline constexpr TerrainId grass{1};
inline constexpr TerrainId sand{2};
inline constexpr CornerRect everywhere{-2'000, -2'000, 4'000, 4'000};

using Corners = std::map<Corner, TerrainId>;

// Both ends included, and the whole range from the first case on.
inline std::int32_t pick(std::int32_t low, std::int32_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline TerrainId pick_terrain() {
  return static_cast<TerrainId>(pick(0, 3));
}

inline std::int32_t pick_near_border(std::int32_t distance) {
  return (pick(-1, 1) * chunk_cells) + pick(-distance, distance);
}

// Also holds the footprint to its own rules: reading order, and no span empty or overlapping.
inline Corners corners_in(const std::optional<Footprint>& footprint) {
  RC_ASSERT(footprint.has_value());
  Corners corners;
  std::pair reached{INT32_MIN, INT32_MIN};
  for (const Span& span : footprint.value()) {
    RC_ASSERT(span.begin < span.end);
    RC_ASSERT(std::pair(span.y, span.begin) >= reached);
    reached = {span.y, span.end};
    for (std::int32_t x = span.begin; x < span.end; ++x) corners[{x, span.y}] = span.terrain;
  }
  return corners;
}

inline Corners clipped(Corners corners, CornerRect bounds) {
  std::erase_if(corners, [&](const auto& entry) { return !bounds.contains(entry.first); });
  return corners;
}

}  // namespace cotile::model
