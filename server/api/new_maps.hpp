#pragma once

// A new map is built on a worker thread and then stored, to keep the writer thread's share short.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/starter/starter.hpp"
#include "cotile/v1/api.pb.h"
#include "cotile/v1/merging.pb.h"
#include "server/api/api.hpp"
#include "server/api/map_names.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/slices.hpp"

namespace cotile::api {

inline constexpr std::string_view demo_map_name = "island";

struct NewMap {
  std::string name;
  std::vector<StarterImage> images;
  Commit first;
  bool images_are_uploads = false;  // The images came with the request, so they count against the member.
  // Of a fork, whose contents are stored as a snapshot.
  std::optional<std::pair<MapId, stored::ForkBase>> origin;
};

// A map with the starter layers, and with its project's art or else the starter art. Both throw Refused.
NewMap blank_map_for(Database& reader, const v1::CreateMap& wanted, UnixMs now);
NewMap library_for(const v1::CreateProject& wanted, UnixMs now);

// For a map that is to get this name. Throws Refused if its art and the project's do not fit in one map.
void require_room_in_project(Database& reader, const stored::OutlineRecord& outline, std::string_view name);

// Copies the stored contents of the map `source`, or of one of its versions, without history. Throws Refused.
NewMap copy_of_map(Database& reader, std::string_view source, std::string_view version,
                   const std::string& name, UnixMs now);

// Throws Refused, with nothing stored, if the name is taken or a limit is reached. `finish` runs in the
// transaction that makes the map visible.
MapEntry store_new_map(const Call& call, NewMap map,
                       const std::function<void(Database&, MapId)>& finish = {});

// The same without checking any limit. It counts against the member's quota, unless that is 0.
MapEntry store_new_map(const WriteToStore& write, NewMap map, MemberId member = 0,
                       const std::function<void(Database&, MapId)>& finish = {});

v1::MapInfo info_of(const MapEntry& map);

// The sample map that the server creates on its first start.
MapEntry create_demo_map(Database& writer, UnixMs now);

}  // namespace cotile::api
