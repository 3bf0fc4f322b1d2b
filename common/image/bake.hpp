#pragma once

#include "common/image/image.hpp"
#include "common/map/art/sheet.hpp"

namespace cotile {

struct BakedSheet {
  Image image;
  Sheet sheet;  // Still without the image's id.
};

// Copies a sheet's tiles and frames into an image of their own, and composes those that come in quarters.
// Rare variants of the full tile that have holes are left out, as atlases put props in those places. Throws
// ImageError if the full tile is blank, or the result is too large.
BakedSheet bake(const Image& art, const Sheet& sheet);

// The different shifts among a sheet's frames, starting with none.
std::vector<Pixel> distinct_frames(const Sheet& sheet);

}  // namespace cotile
