#pragma once

// A named version is an unlisted, read-only map that has only a snapshot. So whatever reads a map can read a
// version, and the retention limit never affects one. Those of release 0.1 have rows in `states` instead.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/maps/slices.hpp"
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

struct NewVersion {
  MapId map{};
  std::string name;
  std::string author_name;
  MemberId payer = 0;  // The member whose quota it counts against.
  Commit contents;     // The map's version_commit().
};

// `check` runs in the transaction that lists the version, and may refuse it by throwing. Throws Refused:
// ALREADY_EXISTS, or NOT_FOUND if the map has been deleted.
VersionEntry create_version(const WriteToStore& write, NewVersion version, const StoreChange& check = {});

// Throws Refused: NOT_FOUND, or CHANGED if it is not of the given revision.
VersionEntry version_named(Database& database, MapId map, std::string_view name,
                           std::optional<Revision> revision = std::nullopt);

// The id to read from: the map itself if `version` is empty, and otherwise that version's. Throws Refused
// (NOT_FOUND).
MapId contents_of(Database& database, MapId map, std::string_view version);

// Deletes it permanently. What only it held becomes garbage. Throws Refused (NOT_FOUND).
VersionEntry delete_version(Database& database, MapId map, std::string_view name);

// Newest first.
std::vector<VersionEntry> list_versions(Database& database, MapId map);

}  // namespace cotile
