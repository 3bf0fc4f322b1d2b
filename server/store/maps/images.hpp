#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

class Database;

ImageId image_id_of(std::string_view png);

// Identical files are stored only once.
ImageId add_image(Database& database, std::string_view png, PixelSize size);

std::optional<PixelSize> read_image_size(Database& database, const ImageId& id);
std::optional<std::string> read_image(Database& database, const ImageId& id);

}  // namespace cotile
