#pragma once

// What others' locks forbid a member to do. The server decides with these, and clients predict with them.

#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/core/object.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/outline.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile {

// For a lock on a whole layer, all the cells that any map could have.
CellRect cells_of(const Lock& lock);

// Whether the lock is someone else's, and holds on that layer.
bool binds(const Lock& lock, MemberId member, LayerId layer);

// Takes others' locks out of the footprint. Gives the first lock that was in the way, or null.
const Lock* trim_to_locks(Footprint& footprint, const Outline& outline, MemberId member, LayerId layer);
const Lock* trim_to_locks(std::vector<Override>& tiles, const Outline& outline, MemberId member,
                          LayerId layer);
const Lock* trim_to_locks(TileEdit& edit, const Outline& outline, MemberId member, LayerId layer);

// The first lock that keeps the member from an object that lies there, or null.
const Lock* lock_on(const Object& object, const Outline& outline, MemberId member);

// The first lock that keeps the member from changing the outline so, or null: it would hide locked cells,
// remove a layer with a lock on it, or change a layer that is locked whole.
const Lock* lock_against(const Outline& before, const Outline& after, MemberId member);

}  // namespace cotile
