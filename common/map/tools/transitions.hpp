#pragma once

#include "common/map/map.hpp"

namespace cotile {

// For a stroke of one terrain. Where that terrain's corner set has no tiles that join it to a terrain beside
// the stroke, this adds rings of the terrains between them, as Tiled does.
void add_transitions(Footprint& stroke, const TileLayer& layer, const Outline& outline);

// The corner set whose terrains a stroke of this one may add. Null if it never adds any.
const CornerSet* set_with_transitions(TerrainId terrain, const Outline& outline);

}  // namespace cotile
