#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "common/map/outline.hpp"

namespace cotile {

// A new outline, less the entries at the ends of each list that are the same in the old one.
struct OutlineDelta {
  struct Kept {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  Outline outline;
  std::map<std::string, Kept> kept;  // By the list's name in map.proto.
};

// Nothing if the two are equal. It copies only the entries that differ, and those between them. Sprites are
// by far the longest list, so if the caller knows which may have changed, the others are compared only by id.
std::optional<OutlineDelta> delta_between(const Outline& before, const Outline& after,
                                          const std::optional<std::set<SpriteId>>& changed_sprites);

// False if the delta keeps more entries than the outline has, which is then left as it was.
[[nodiscard]] bool apply_delta(OutlineDelta delta, Outline& outline);

}  // namespace cotile
