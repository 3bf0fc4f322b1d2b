#pragma once

#include <filesystem>

namespace cotile {

// Keeps other servers out of a folder for as long as it lives. It ends with the process, however that ends.
class FolderLock {
 public:
  // One folder may serve both, so each has its own lock.
  enum class Use : bool { data, backups };

  // Throws std::system_error, which is operation_would_block if another has the folder for that use.
  FolderLock(const std::filesystem::path& folder, Use use);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace cotile
