#pragma once

// How a group's offset, tint and visibility apply to the layers in it.

#include <cstdint>
#include <vector>

#include "common/map/core/geometry.hpp"
#include "common/map/outline.hpp"

namespace cotile {

inline constexpr std::uint32_t no_tint = 0xFFFF'FFFF;

// A layer's own style together with that of each group round it.
struct Placement {
  Pixel offset;
  std::uint32_t tint = no_tint;  // 0xAARRGGBB, with the opacity in the alpha.
};

Placement placement_of(const Outline& outline, const Layer& layer);

// The layers directly in a group, lowest first. LayerId{} gives those in none.
std::vector<const Layer*> layers_in(const Outline& outline, LayerId group);

// Back to front, without groups, and without what is hidden itself or by a group. Given a group,
// those that it shows when it is not hidden.
std::vector<const Layer*> shown_layers(const Outline& outline, LayerId group = {});

}  // namespace cotile
