#pragma once

// The operator's limits on what is stored. Each check throws Refused (TOO_LARGE).

#include <string_view>

#include "cotile/map/map.hpp"
#include "cotile/meter/limits.hpp"

namespace cotile {

class Database;

namespace api {

void require_room_for_map(Database& database, const Limits& limits);
void check_object_count(const Map& map, const Limits& limits);

// By its header, so that nothing is decoded in vain. What is no PNG at all passes.
void check_image_size(std::string_view png, const Limits& limits);

}  // namespace api
}  // namespace cotile
