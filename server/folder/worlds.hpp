#pragma once

#include "server/folder/folder.hpp"

namespace cotile::folder {

// The other maps of each world file that has this map, as far as one map's length away. Each comes with where
// it lies, in this map's pixels.
std::vector<std::pair<MapEntry, PixelRect>> neighbours_of(const Folder& folder, const MapEntry& map);

}  // namespace cotile::folder
