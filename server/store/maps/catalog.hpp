#pragma once

// The list of maps: creating, finding, renaming and deleting them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire/refused.hpp"
#include "server/store/records.hpp"

namespace cotile {

struct MapEntry {
  MapId id{};  // Never reused, even when the name is.
  std::string name;
  MapShape shape;
  Revision revision = 0;
  UnixMs modified_ms = 0;
  MapId project{};

  [[nodiscard]] bool is_library() const { return project == id; }
};

struct TrashEntry {
  MapEntry map;
  UnixMs deleted_ms = 0;
};

// The start of a name such as "game/maps/town", which is "game/": the name of the project's library. Empty
// for a map on its own.
std::string_view project_name_in(std::string_view name);

// The project that a map of this name belongs in: 0 for none. Throws Refused (NOT_FOUND).
MapId project_for(Database& database, std::string_view name);

// Throws Refused (ALREADY_EXISTS) if a map other than `except` has the name.
void require_free_name(Database& database, std::string_view name, MapId except = {});

// Adds the map with its first contents, or not at all. Throws Refused (ALREADY_EXISTS) if the name is taken.
MapEntry create_map(Database& database, std::string_view name, Commit first);

// Adds a map without a name, which only its id can find. Runs inside the caller's transaction. For both
// functions, if `first.map` is set, the commit is added to that staged map (see staging.hpp).
MapId create_unlisted_map(Database& database, Commit first);

std::optional<MapEntry> find_map(Database& database, std::string_view name);
std::optional<MapEntry> find_map(Database& database, MapId map);

// The same, but throws no_such_map().
MapEntry map_named(Database& database, std::string_view name);
Refused no_such_map(std::string_view name);

// In order of name.
std::vector<MapEntry> list_maps(Database& database);
std::vector<MapEntry> list_project(Database& database, MapId project);  // Its library comes first.
std::vector<MapEntry> list_maps_and_trash(Database& database);
std::int64_t count_maps(Database& database);

// The name decides the map's project. Renaming a library renames its maps too. Throws Refused
// (ALREADY_EXISTS) if another map has the name.
MapEntry rename_map(Database& database, MapId map, std::string_view name);

// Gives every map a new epoch, which tells clients to discard their copies.
void renew_epochs(Database& database);

// Moves the map to the trash: its records stay, its name is free, and an open room can no longer commit.
// Throws Refused (IN_USE) for a library whose project has maps.
void delete_map(Database& database, MapId map, UnixMs now);

// The last deleted first.
std::vector<TrashEntry> list_trash(Database& database);

// Takes a map out of the trash, with its history, under its old name if `name` is empty. Throws Refused:
// NOT_FOUND if it is not in the trash, or ALREADY_EXISTS.
MapEntry restore_map(Database& database, MapId map, std::string_view name);

// Deletes a map in the trash permanently. Its history, its versions and the images that only it used become
// garbage (see garbage.hpp). Members who could see only this map are revoked. Throws Refused (NOT_FOUND).
MapEntry purge_map(Database& database, MapId map);

}  // namespace cotile
