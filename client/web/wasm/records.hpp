#pragma once

// The map's types in requests and replies. src/engine/records.ts is the other side.

#include "bridge.hpp"
#include "cotile/map/footprint.hpp"
#include "cotile/map/object.hpp"
#include "cotile/map/outline.hpp"
#include "cotile/view/draw_list.hpp"

namespace cotile::web {

Outline read_outline(Request& request);
Object read_object(Request& request);
ObjectChange read_object_change(Request& request);
Footprint read_footprint(Request& request);

void write(Reply& reply, const Object& object);
void write(Reply& reply, const Footprint& footprint);
void write(Reply& reply, const Sheet& sheet);
void write(Reply& reply, const DrawList& draws);

}  // namespace cotile::web
