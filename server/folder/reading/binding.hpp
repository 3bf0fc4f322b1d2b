#pragma once

// Which of a map's tilesets, layers and objects those of its file are.

#include "common/edits/entities/contents.hpp"
#include "server/folder/reading/file_reader.hpp"
#include "server/folder/writing/map_file.hpp"

namespace cotile::folder {

using Use = stored::FileRecord::TilesetUse;

// One version of a map's file.
struct FileVersion {
  std::string path;
  std::string bytes;
  // The text of an external tileset as it was beside this version, if that is known.
  std::function<std::optional<std::string>(const std::string& path)> tileset_text;
};

// A version as it was imported, and what its tilesets are in the map. One with the id 0 and the kind OWN is
// none of the map's.
struct ReadVersion {
  FileVersion version;
  tiled::TracedImport import;
  std::map<TilesetId, Use> tilesets;
};

// `record` is that of the stored file.
ReadVersion read_version(FileVersion version, FileReader& reader, const Folder& folder,
                         const stored::FileRecord& record, const Contents& contents);
FormerColumns former_columns(const ReadVersion& read, const Outline& outline);

// A version with the map's ids, tile numbers and art. Its objects have their order apart from them, since an
// import gives each its position in the file, which changes whenever another is added.
struct BoundMap {
  Map map;
  std::map<LayerId, std::vector<ObjectId>> order;
};
// Layers and objects that are new get ids, which it adds to the record. Throws FormatError.
BoundMap bound_to_map(const ReadVersion& read, stored::FileRecord& record, const Contents& contents);

}  // namespace cotile::folder
