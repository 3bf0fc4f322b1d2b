#pragma once

// Copying and moving a rectangle of cells: its corners, and the objects whose centres lie in it.

#include <optional>
#include <vector>

#include "cotile/map/map.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile::edit {

struct AreaCopy {
  CellRect from;
  Cell to;                       // The new top left.
  bool cut = false;              // Erases the corners that are left behind, and moves the objects.
  std::optional<LayerId> layer;  // Every layer that is not hidden by default.
};

// Throws Refused unless both rectangles lie on the map, and one edit may cover them.
void check_copy(const Outline& outline, const AreaCopy& copy);

// The edits of one gesture, from its Begin to its End. The map must hold all of `from`. Checks as above.
std::vector<v1::Edit> copy_area(const Map& map, const AreaCopy& copy);

}  // namespace cotile::edit
