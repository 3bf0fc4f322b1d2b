#pragma once

// A terrain's sheet is exported as its own tileset, with a Wang set of one colour. Its tiles come in the
// sheet's order, and again from the start of a row for each further frame.

#include <cstdint>
#include <string>

#include "common/formats/tiled/document/tree.hpp"
#include "common/image/image.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// The most columns of an image that cotile lays out. Unity scales down what is wider than 2,048 pixels.
std::int32_t generated_columns(PixelSize tile);

// The tileset's measures, at the map's tile size. It has no name or numbers yet.
Tileset grid_for(const Terrain& terrain, PixelSize map_tile);

// The tileset's image, with each pixel picked as the renderer picks it.
Image repacked(const Image& art, const Sheet& sheet, const Tileset& grid);

// Adds the weights, the animations and the Wang set.
void write_sheet_set(Node node, const Terrain& terrain, const Tileset& grid);

// The result has no tiles if the tileset has since been edited into something that is not a valid sheet.
Sheet read_sheet(Node node, const Tileset& tileset);

}  // namespace cotile::tiled
