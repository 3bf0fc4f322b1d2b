#pragma once

// Converts what a <tileset> says about itself, its tiles and its Wang colours, apart from their art.

#include "common/formats/tiled/document/tree.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// The Wang colours' data goes to the outline's terrains, and the tileset's id to their corner sets.
void take_tile_data(Node node, Tileset& tileset, Outline& outline);

// The element must have been given the tileset's extras.
void write_tile_data(Node node, const Tileset& tileset, const Outline& outline);

// The <tile> with each id.
std::map<std::uint32_t, Node> tile_elements(Node tileset);

}  // namespace cotile::tiled
