#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

class Database;

ImageId image_id_of(std::string_view png);

// Stores a small image in the caller's transaction.
ImageId add_image(Database& database, std::string_view png, PixelSize size);
// Makes a large image appear, once its parts are stored under that id.
void add_image_of_parts(Database& database, const ImageId& id, PixelSize size, std::int64_t parts);

// No map may use it. A large one's parts become garbage.
void remove_image(Database& database, const ImageId& id);

std::optional<PixelSize> read_image_size(Database& database, const ImageId& id);
std::optional<std::string> read_image(Database& database, const ImageId& id);

}  // namespace cotile
