#pragma once

// A named version is a copy of a map's contents, stored as an unlisted, read-only map. So whatever reads a
// map can read a version, and the retention limit never affects one.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/records.hpp"

namespace cotile {

struct VersionEntry {
  MapId contents{};
  std::string name;
  Revision revision = 0;
  std::string author_name;
  UnixMs created_ms = 0;
};

v1::Version to_message(const VersionEntry& entry);

// `first` is the map's version_commit(). Throws Refused (ALREADY_EXISTS).
VersionEntry create_version(Database& database, MapId map, std::string_view name,
                            std::string_view author_name, Commit first);

// Throws Refused: NOT_FOUND, or CHANGED if it is not of the given revision.
VersionEntry version_named(Database& database, MapId map, std::string_view name,
                           std::optional<Revision> revision = std::nullopt);

// The id to read from: the map itself if `version` is empty, and otherwise that version's. Throws Refused
// (NOT_FOUND).
MapId contents_of(Database& database, MapId map, std::string_view version);

// Deletes it permanently. Throws Refused (NOT_FOUND).
VersionEntry delete_version(Database& database, MapId map, std::string_view name);

// Newest first.
std::vector<VersionEntry> list_versions(Database& database, MapId map);

}  // namespace cotile
