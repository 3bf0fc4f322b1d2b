#pragma once

#include <string>
#include <vector>

#include "common/map/map.hpp"

namespace cotile::api::mcp {

// What these tile layers hold on these cells, as text with a letter for each corner or cell. Throws Refused
// if that would be long.
std::string area_grid(const Map& map, CellRect cells, const std::vector<const Layer*>& layers);

}  // namespace cotile::api::mcp
