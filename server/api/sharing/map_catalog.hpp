#pragma once

// What a push does to the list of maps: it adds, renames, deletes and restores them.

#include "server/api/api.hpp"
#include "server/api/sharing/pushed_files.hpp"
#include "server/folder/reading/map_merge.hpp"

namespace cotile::api {

// Each saves the folder, and throws Refused if the member may not do it.
void create_map_for(const Call& call, folder::Folder& files, folder::MergedMapFile merged,
                    const folder::DecodedImages& images);
void rename_map_of(const Call& call, folder::Folder& files, const stored::ProjectFile& stored,
                   const std::string& path);
void restore_map_of(const Call& call, folder::Folder& files, const stored::ProjectFile& trashed);

// Carries out the push's deletions, unless other files are waiting. Those may still need the deleted ones.
void delete_files(const Call& call, const std::string& project, PushedFiles& pushed);

}  // namespace cotile::api
