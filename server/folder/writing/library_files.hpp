#pragma once

// The files that show a project's library: tilesets, and Tiled's project file.

#include "common/edits/entities/contents.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "server/folder/writing/images.hpp"

namespace cotile::folder {

// The link of the outline's tileset, and the tileset that has a link. The latter may be null.
std::uint64_t link_of(const stored::OutlineRecord& record, TilesetId tileset);
const Tileset* tileset_with_link(const Contents& contents, std::uint64_t link);

// Fills a <tileset> element.
void write_tileset(tiled::Node node, const Tileset& tileset, const Contents& contents, ImagePaths& images);
// The path of the tileset's own file, which is made if there is none.
std::string file_of_tileset(Folder& folder, const Tileset& tileset, const Contents& contents);

// A tileset's or a project file's text, as cotile would write it.
std::string export_library_file(Folder& folder, ProjectFile& file, const Contents& library);

// Writes into the file's data what differs between its record's export and this one, which then replaces
// that.
void take_export(ProjectFile& file, std::string exported);

}  // namespace cotile::folder
