#pragma once

#include "common/formats/tiled/document/tree.hpp"

namespace cotile::tiled {

// Rewrites terrain types, and Wang sets from before Tiled 1.5, as current Wang sets.
void modernise_terrain(Node tileset);

}  // namespace cotile::tiled
