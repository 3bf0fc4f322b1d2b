#pragma once

// Between cells and map pixels, on maps of every orientation.

#include "common/map/core/geometry.hpp"
#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"

namespace cotile {

// A place on the grid is in cells, with fractions: corner x,y is at x,y, and the middle of cell 0,0 at
// 0.5,0.5.
// On a staggered map, the fractions count across the box round the cell.
ExactPoint pixel_at(ExactPoint on_grid, const Outline& outline);
ExactPoint grid_at(ExactPoint pixel, const Outline& outline);

// On a staggered map: how far apart its columns and its rows are.
PixelSize stagger_pitch(const Outline& outline);

// The isometric origin that puts pixel 0,0 at the top left of the diamond's bounding box.
Pixel default_isometric_origin(const Outline& outline);

// On an isometric map each is the bounding box of a diamond.
PixelRect pixels_of(CellRect cells, const Outline& outline);
CellRect cells_touching(PixelRect pixels, const Outline& outline);

CellRect cells_touching(const Object& object, const Outline& outline);

}  // namespace cotile
