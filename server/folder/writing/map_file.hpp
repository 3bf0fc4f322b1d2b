#pragma once

#include <map>

#include "common/edits/entities/contents.hpp"
#include "server/folder/folder.hpp"

namespace cotile::folder {

// How many columns a file takes each of these tilesets to have, if it was saved before they changed.
using FormerColumns = std::map<TilesetId, std::int32_t>;

// The map as cotile would write it into this file: with its ids, tilesets and encodings. What the file's
// record lacks is added to it, and the tilesets and images that this needs are added to the folder.
// `contents` has the map's art. Given `former`, the tiles are numbered exactly as the file's record says.
// Throws Fault.
std::string export_map_file(Folder& folder, ProjectFile& file, const Map& map, const Contents& contents,
                            const std::optional<FormerColumns>& former = std::nullopt);

}  // namespace cotile::folder
