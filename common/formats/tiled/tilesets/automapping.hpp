#pragma once

// Tiled's rule maps use a tileset that is part of Tiled itself. cotile shows its five tiles as plain colours.

#include "common/formats/tiled/document/tree.hpp"

namespace cotile::tiled {

bool is_automapping_tileset(std::string_view source);
// Makes the element that tileset, with an embedded image.
void put_automapping_tileset(Node node);

}  // namespace cotile::tiled
