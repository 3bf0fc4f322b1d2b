#pragma once

// A whole map, with its history and its versions but not its locks, for moving it to another server.

#include <set>
#include <string_view>

#include "common/map/map.hpp"
#include "cotile/v1/archive.pb.h"
#include "server/store/maps/catalog.hpp"
#include "server/store/records.hpp"

namespace cotile {

// Call it inside a transaction. The same revision gives the same archive.
stored::Archive read_archive(Database& database, MapId map);

// Includes images that only the history names, since an undo can bring them back.
std::set<ImageId> images_in(const stored::Archive& archive);

// Rewrites what an earlier release wrote. Throws Refused if it cannot be read.
void upgrade_archive(stored::Archive& archive);

// Returns the current map, after checking that the whole archive can be read. Throws Refused if it cannot.
Map contents_in(const stored::Archive& archive);

// Runs inside the caller's transaction. Each gesture is credited to the member here who has its author's
// name, if any.
MapEntry store_archive(Database& database, std::string_view name, const stored::Archive& archive, UnixMs now);

}  // namespace cotile
