#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"
#include "server/store/maps/slices.hpp"

namespace cotile {

class Database;

ImageId image_id_of(std::string_view png);

struct NewImage {
  std::string_view png;
  PixelSize size;
};

// Writes the images in slices. `on_stored` runs in the transaction in which an image appears. Identical files
// are stored only once.
void store_images(const WriteToStore& write, std::span<const NewImage> images,
                  const std::function<void(Database&, const ImageId&)>& on_stored);

// Stores a small image in the caller's transaction.
ImageId add_image(Database& database, std::string_view png, PixelSize size);

// No map may use it. A large one's parts become garbage.
void remove_image(Database& database, const ImageId& id);

std::optional<PixelSize> read_image_size(Database& database, const ImageId& id);
std::optional<std::string> read_image(Database& database, const ImageId& id);

}  // namespace cotile
