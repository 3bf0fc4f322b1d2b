#pragma once

#include <filesystem>

namespace cotile {

// Keeps other servers out of a folder for as long as it lives. It ends with the process, however that ends.
class FolderLock {
 public:
  // Throws std::system_error, which is operation_would_block if another has the folder.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace cotile
