#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/map/map.hpp"

namespace cotile {

struct Problem {
  std::string message;
  ObjectId object{};
  std::optional<Cell> cell;
  // What has the problem, or the object's layer.
  LayerId layer{};
  TerrainId terrain{};
  TilesetId tileset{};
  TypeId type{};
};

// References to objects that are gone, values that no longer fit their types, and tiles that have lost their
// art. What a project's maps share is reported only for its library. It stops soon after `count_max`.
std::vector<Problem> problems_of(const Map& map, std::size_t count_max);

}  // namespace cotile
