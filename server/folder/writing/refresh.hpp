#pragma once

#include "server/folder/folder.hpp"
#include "server/store/maps/slices.hpp"

namespace cotile::folder {

// Writes into the files what has changed in the project since, and saves them. Returns a warning for each map
// that could not be written. Throws FolderChanged.
std::vector<std::string> bring_up_to_date(Folder& folder, const WriteToStore& write, UnixMs now);

// The name that a map with this file has, without its project's. If two files differ only in their extension,
// the later one's map has that in its name too.
std::string stem_of(const std::string& path);

}  // namespace cotile::folder
