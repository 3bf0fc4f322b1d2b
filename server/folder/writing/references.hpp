#pragma once

// Keeps the files that name a map right when that map is renamed or deleted.

#include "server/folder/folder.hpp"

namespace cotile::folder {

// Makes worlds and `file` properties lead to the files' new paths.
void follow_moves(Folder& folder, const std::map<std::string, std::string>& moves);

// Takes the maps that were deleted in cotile out of their worlds, and puts back those that have been
// restored.
void follow_trash(Folder& folder);

}  // namespace cotile::folder
