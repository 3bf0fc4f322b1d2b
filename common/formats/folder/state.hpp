#pragma once

// What a folder remembers of its last sync.

#include <map>
#include <string>
#include <vector>

#include "common/formats/folder/files.hpp"
#include "cotile/v1/folder.pb.h"

namespace cotile {

inline constexpr const char* state_file_name = ".cotile-sync";

using FileState = v1::FolderState::File;

struct SyncState {
  SyncState() = default;
  // Throws FormatError.
  explicit SyncState(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;

  // Puts the present files aside among the others, and takes up those of that epoch.
  void switch_to(const std::string& next_epoch);

  std::string epoch;
  std::map<std::string, FileState> files;
  std::vector<FileState> committed;
  std::vector<v1::FolderState> others;
};

std::string hash_of_file(std::string_view bytes);
// Throws FormatError if the file cannot be read.
FileState state_of_file(const std::string& path, std::string_view bytes);
// For a FileState's `base` and the like.
std::string decompressed(const std::string& compressed);

}  // namespace cotile
