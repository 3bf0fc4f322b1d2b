#pragma once

// A whole map, with its history and its versions but not its locks, for moving it to another server.
// archive.proto describes the parts. Only the states of the map and of one version are in memory at once.

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "cotile/v1/archive.pb.h"
#include "server/store/records.hpp"

namespace cotile {

inline constexpr std::uint32_t archive_format = 2;

using StatesByKey = std::map<std::string, std::string>;

// Call it inside a transaction. The same revision gives the same parts.
void read_archive(Database& database, MapId map,
                  const std::function<void(const stored::Archive& part)>& visit);

// Includes images that only the history names, since an undo can bring them back.
std::set<ImageId> images_in(const stored::Archive& part);

}  // namespace cotile
