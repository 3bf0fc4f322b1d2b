#pragma once

// Which maps are in a project, and the entries of its library.

#include <cstdint>
#include <map>
#include <vector>

#include "server/store/records.hpp"

namespace cotile {

// What a map has yet to take from its project's library.
struct LibraryNews {
  MapId project{};  // 0 for a map on its own.
  std::int64_t sequence = 0;
  bool is_first = false;  // The map is new to the project, and `entries` is the whole library.
  std::map<std::uint64_t, stored::LibraryEntry> entries;  // By link.
};

LibraryNews read_library(Database& database, MapId project, std::int64_t after = project_is_new);
// For the project that the map is in now. `project` and `followed` say what its room has seen so far.
LibraryNews read_library_news(Database& database, MapId map, MapId project, std::int64_t followed);

void write_library_commit(Database& database, MapId map, const LibraryCommit& commit);

// Makes the map a project, with an empty library.
void add_project(Database& database, MapId library);
// Its entries and files are deleted with the library's other rows.
void remove_project(Database& database, MapId library);

// The map's room takes note of it at its next reading of the library.
void set_project(Database& database, MapId map, MapId project);

// The maps outside the trash that are behind their library, in order of id.
std::vector<MapId> maps_behind_library(Database& database);

}  // namespace cotile
