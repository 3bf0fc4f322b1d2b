#pragma once

#include "cotile/map/map.hpp"
#include "cotile/store/records.hpp"

namespace cotile {

// The checkpoint that gives a new map these contents, at revision 0. They are nobody's gesture, so no undo
// takes them away. The store fills in the map's id and fence.
Commit first_commit(const Map& map, UnixMs now);

}  // namespace cotile
