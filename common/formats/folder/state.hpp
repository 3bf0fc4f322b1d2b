#pragma once

// What a folder remembers of its last sync.

#include <map>
#include <string>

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

  std::string epoch;
  std::map<std::string, FileState> files;
};

std::string hash_of_file(std::string_view bytes);
// Throws FormatError if the file cannot be read.
FileState state_of_file(const std::string& path, std::string_view bytes);
std::string base_of(const FileState& file);

}  // namespace cotile
