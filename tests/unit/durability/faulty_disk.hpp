#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sqlite3.h>

namespace cotile {

// SQLite's default file system for as long as it lives, so the code under test needs no hook. The real files
// play the system's cache, and this keeps what has reached the disk. A failed sync drops the writes that it
// should have saved and leaves them in the cache, as Linux does. One thread at a time may do I/O.
class FaultyDisk {
 public:
  enum class Operation : std::uint8_t { read, write, truncate, sync };

  // Only the files of this folder are affected. Those that it holds now are on the disk.
  explicit FaultyDisk(const std::filesystem::path& folder);
  ~FaultyDisk();
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;

  // Asked before each operation, with the file's name.
  std::function<bool(Operation, const std::string& file)> fails = [](auto&&...) { return false; };

  // What a loss of power would leave now. Each write that is not synced yet survives if `survives` says so.
  using Image = std::map<std::string, std::string>;
  [[nodiscard]] Image image(const std::function<bool()>& survives = [] { return false; }) const;

  static Image read_folder(const std::filesystem::path& folder);
  static void write_folder(const std::filesystem::path& folder, const Image& image);

 private:
  struct Change {
    std::size_t offset = 0;
    std::optional<std::string> bytes;  // Without any, the file is cut at the offset.

    void apply_to(std::string& file) const;
  };

  static int open(sqlite3_vfs* vfs, const char* path, sqlite3_file* file, int flags, int* opened_flags);
  static int remove(sqlite3_vfs* vfs, const char* path, int sync_folder);
  static int read(sqlite3_file* file, void* bytes, int count, sqlite3_int64 offset);
  static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset);
  static int truncate(sqlite3_file* file, sqlite3_int64 size);
  static int sync(sqlite3_file* file, int flags);

  struct OpenFile {
    std::string name;
    const sqlite3_io_methods* real = nullptr;
    sqlite3_io_methods methods{};
  };

  static inline FaultyDisk* current = nullptr;

  std::filesystem::path folder_;
  sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = *real_;
  std::map<sqlite3_file*, OpenFile> files_;
  Image synced_;
  std::map<std::string, std::vector<Change>> unsynced_;
};

}  // namespace cotile
