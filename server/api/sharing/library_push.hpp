#pragma once

#include "server/api/sharing/pushed_files.hpp"
#include "server/folder/reading/art_editor.hpp"

namespace cotile::api {

// Has the editor take a pushed tileset or project file, and puts the file into the folder. `reader` has its
// new bytes, or new images for it. Throws FormatError or Refused.
void take_library_file(const std::string& path, FileKind kind, folder::ArtEditor& library,
                       folder::Folder& files, folder::FileReader& reader, PushedFiles& pushed);

}  // namespace cotile::api
