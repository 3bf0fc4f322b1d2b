#pragma once

// The merges that a push and its preview have in common.

#include "server/api/sharing/pushed_files.hpp"
#include "server/folder/reading/map_merge.hpp"

namespace cotile::api {

// A file other than a map, with the server's changes merged in. `stored` is null if the server lacks it.
std::string merged_bytes(const PushedFiles& pushed, const std::string& path,
                         const stored::ProjectFile* stored, Conflicts& conflicts);

// Whether a local map wins over its deletion on the server.
bool overrules_deletion(Conflicts& conflicts);

// The three versions of a map's file. Nothing if they have no common base, and the local one does not win.
std::optional<folder::MapFileVersions> versions_of(const PushedFiles& pushed, const std::string& path,
                                                   const stored::ProjectFile* stored, Conflicts& conflicts);

// What a map holds now. Throws Refused during a long edit.
Contents contents_now(Database& reader, MapId map);

}  // namespace cotile::api
