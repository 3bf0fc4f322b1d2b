#pragma once

// What makes an outline valid. Each function throws Refused.

#include "common/map/outline.hpp"

namespace cotile {

void check_layer(const Outline& outline, const Layer& layer);
void check_tileset(const Tileset& tileset);

// Refuses a name that would occur twice, too many entries, a layer that is invalid, and whatever another
// member's lock forbids.
void check_outline_change(const Outline& before, const Outline& after, MemberId member);

// The same, where `before` and `after` hold only part of the library of `whole`: see excerpt_for().
void check_excerpt_change(const Outline& whole, const Outline& before, const Outline& after, MemberId member);

}  // namespace cotile
