#pragma once

// A new map is built on any thread and then stored, so that the writing thread only writes.

#include <string>
#include <string_view>
#include <vector>

#include "cotile/meter/limits.hpp"
#include "cotile/starter/starter.hpp"
#include "cotile/store/catalog.hpp"
#include "cotile/store/staging.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile::api {

inline constexpr std::string_view demo_map_name = "island";

struct NewMap {
  std::string name;
  std::vector<StarterImage> images;
  Commit first;
};

// A name that is safe as it stands in a URL and as a file's name. Throws Refused, naming what is wrong.
void check_map_name(std::string_view name);

// A map with the starter layers and art. Throws Refused.
NewMap starter_map_for(const v1::CreateMap& wanted, UnixMs now);

// The contents that the map named `source` has on disk, or had in a version, without their history.
// Throws Refused.
NewMap copy_of_map(Database& reader, std::string_view source, std::string_view version,
                   const std::string& name, UnixMs now);

// Throws Refused, with nothing stored, if the name is taken or there are too many maps.
MapEntry store_new_map(const WriteToStore& write, NewMap map, const Limits& limits = {});

v1::MapInfo info_of(const MapEntry& map);

// Something to look at on a first start.
MapEntry create_demo_map(Database& writer, UnixMs now);

}  // namespace cotile::api
