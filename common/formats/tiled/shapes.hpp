#pragma once

// Converts between an object's shape and the element for it, such as <polygon> or <text>.

#include "common/formats/tiled/document/tree.hpp"
#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// Of `grid`, only the tile size and the projection are used. A polygon or a text that cotile could not hold
// stays in the element, and so in its extras.
void take_shape(Node node, Object& object, const Outline& grid);
void write_shape(Node node, const Object& object, const Outline& grid);

// Rounds to a millionth, which hides the error of converting there and back.
double rounded(double pixels);

// On an isometric map, the file measures both axes in tile heights.
ExactPoint units_per_cell(const Outline& outline);

}  // namespace cotile::tiled
