#pragma once

#include <string>
#include <variant>

#include "common/map/art/sheet.hpp"

namespace cotile {

// Why an image is not the sheet that it was said to be, and what would fit.
struct SheetMisfit {
  std::string message;
};

std::variant<Sheet, SheetMisfit> cut_sheet(const ImageId& image, PixelSize image_size, const SheetCut& cut,
                                           PixelSize map_tile);

}  // namespace cotile
