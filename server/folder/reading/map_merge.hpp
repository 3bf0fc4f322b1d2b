#pragma once

#include "common/merge/conflicts.hpp"
#include "server/folder/reading/art_editor.hpp"
#include "server/folder/reading/binding.hpp"

namespace cotile::folder {

struct MapFileVersions {
  std::optional<FileVersion> base;  // Nothing for a new map.
  FileVersion local;
  ProjectFile stored;            // Up to date with the map. It has no data for a new map.
  std::string before_last_pull;  // As in FolderState.
  std::string before_pulls;
};

struct MergedMapFile {
  ArtEditor art;           // What the file changes in the map's art.
  Map map;                 // With the file's changes.
  ProjectFile file;        // The local file, with the server's changes.
  std::string renumbered;  // The local file alone, if its new objects or layers needed other ids.
  std::vector<std::string> warnings;
};

// Merges a map's file with the map. `stored_reader` has the folder's files, and `local_reader` those that are
// being pushed too. The tilesets and images that the result needs are added to the folder. Returns nothing if
// there are conflicts. Throws FormatError, Fault or Refused.
std::optional<MergedMapFile> merge_map_file(MapFileVersions versions, const Contents& contents,
                                            Folder& folder, FileReader& stored_reader,
                                            FileReader& local_reader, Conflicts& conflicts);

}  // namespace cotile::folder
