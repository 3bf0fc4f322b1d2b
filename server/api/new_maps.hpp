#pragma once

#include <string_view>

#include "cotile/store/catalog.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile::api {

inline constexpr std::string_view demo_map_name = "island";

// A name that is safe as it stands in a URL and as a file's name. Throws Refused, naming what is wrong.
void check_map_name(std::string_view name);

// A map with the starter layers and art. Throws Refused.
MapEntry create_starter_map(Database& writer, const v1::CreateMap& wanted, UnixMs now);

// Something to look at on a first start.
MapEntry create_demo_map(Database& writer, UnixMs now);

}  // namespace cotile::api
