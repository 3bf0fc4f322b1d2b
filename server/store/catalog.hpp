#pragma once

// Which maps there are.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cotile/store/records.hpp"

namespace cotile {

class Database;

struct MapEntry {
  MapId id{};  // Never reused, even when the name is.
  std::string name;
  MapShape shape;
  Revision revision = 0;
  UnixMs modified_ms = 0;
};

// Adds the map with its first contents, or not at all. Throws Refused (ALREADY_EXISTS) if the name is taken.
MapEntry create_map(Database& database, std::string_view name, Commit first);

std::optional<MapEntry> find_map(Database& database, std::string_view name);

// The same, but throws Refused (NOT_FOUND).
MapEntry map_named(Database& database, std::string_view name);

// In order of name.
std::vector<MapEntry> list_maps(Database& database);

// Moves the map to the trash: its records stay, its name is free, and an open room can no longer commit.
void delete_map(Database& database, MapId map, UnixMs now);

}  // namespace cotile
