#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"
#include "server/store/maps/slices.hpp"

namespace cotile {

struct NewImage {
  std::string_view png;
  PixelSize size;
};

// Writes the images in slices. `on_stored` runs in the transaction in which an image appears. Identical files
// are stored only once.
void store_images(const WriteToStore& write, std::span<const NewImage> images,
                  const std::function<void(Database&, const ImageId&)>& on_stored);

}  // namespace cotile
