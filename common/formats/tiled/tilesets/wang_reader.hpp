#pragma once

#include <string>
#include <vector>

#include "common/formats/tiled/document/tree.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// Reads a <wangset> of a known type. `terrains` has one for each colour. Tiles come with every flip that the
// tileset allows. A mixed set that is a corner set in all but name becomes one.
CornerSet read_wang_set(Node wang_set, const Tileset& tileset, const std::vector<Terrain>& terrains);

// Why no stroke could use the set, as the end of a sentence. Empty if one can.
std::string why_unpaintable(const CornerSet& set, const std::vector<Terrain>& terrains);

// A sentence for each of a mixed or an edge set's terrains that lacks tiles.
std::vector<std::string> missing_shape_warnings(const CornerSet& set, const std::vector<Terrain>& terrains);

}  // namespace cotile::tiled
