#pragma once

// Copying and moving a rectangle of cells: its corners, its tiles, and the objects whose centres lie in it.

#include <optional>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile::edit {

struct AreaCopy {
  CellRect from;
  Cell to;                       // The new top left.
  bool cut = false;              // Erases what is left behind. The objects keep their ids.
  std::optional<LayerId> layer;  // Every layer that is shown by default.
};

// The server reads the area itself, so the bot need not subscribe. Both rectangles must lie on the map.
v1::Edit copy_area(const AreaCopy& copy);

}  // namespace cotile::edit
