#pragma once

// The art and the gameplay data that the workload changes: one value for each kind of edit.

#include <cstdint>
#include <set>
#include <string>

#include "common/edits/entities/outline_record.hpp"

namespace cotile::simulation {

inline constexpr const char* property_key = "level";

struct Details {
  std::string map_property;
  std::string tile_property;  // Of the first tile.
  std::string sprite_image;
  std::int32_t tileset_columns = 0;
  double opacity = 1;  // Of the first layer.
  std::set<std::uint32_t> types;

  friend bool operator==(const Details&, const Details&) = default;
};

Details details_of(const Outline& outline);

// Applies one write of the outline's log. It shares no code with the room.
void draw(const stored::OutlineRecord& write, Details& details);

}  // namespace cotile::simulation
