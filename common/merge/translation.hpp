#pragma once

#include <array>
#include <functional>
#include <map>

#include "common/map/map.hpp"

namespace cotile {

// Stands for a tile that the other map does not have.
inline constexpr std::uint32_t lost_tile_number = tile_number_max - 2;

// From the ids and tile numbers of one map to those of another.
struct Translation {
  std::map<LayerId, LayerId> layers;
  std::map<ObjectId, ObjectId> objects;  // The others keep their ids.
  std::array<TerrainId, 256> terrains{};
  std::map<SpriteId, SpriteId> sprites;
  std::function<std::uint32_t(std::uint32_t)> tile_number;
};

// The map's own layers, contents and settings, with the art of `target`. Removed layers are left out.
Map translated(const Map& map, const Translation& translation, const Outline& target);

}  // namespace cotile
