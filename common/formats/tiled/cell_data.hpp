#pragma once

// Reads and writes the cells in a <data> or <chunk> element.

#include <cstdint>
#include <string>
#include <vector>

#include "common/base/ids.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/formats/tiled/sources.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile::tiled {

// One Tiled layer's cells, row by row.
using Tiles = std::vector<Tile>;

// Decodes exactly `count` cells. `holder` is the <data> element itself, or one of its chunks.
Tiles decode_cells(Node data, Node holder, std::size_t count, Sources& sources);

Node add_chunk(Node data, CellRect cells);
// Writes cells into `holder` in the encoding that `data` names. CSV has one row on each line.
void encode_cells(Node data, Node holder, const Tiles& tiles, std::int32_t width);

}  // namespace cotile::tiled
