#pragma once

// Copies an SQLite or PostgreSQL store to one SQLite file. Everything throws std::runtime_error, also if it
// is stopped.

#include <filesystem>
#include <functional>
#include <stop_token>

#include "server/store/database.hpp"

namespace cotile {

// Writes a snapshot of the store, which may be in use, to a new file. The caller syncs it.
void copy_store(const StoreAddress& store, const std::filesystem::path& copy,
                const std::stop_token& stop = {});

// Gives a path for reading a store in the current format without changing it: the file itself, or a temporary
// upgraded copy if an earlier release wrote it.
class CurrentFormatFile {
 public:
  explicit CurrentFormatFile(const std::filesystem::path& file);
  CurrentFormatFile(const CurrentFormatFile&) = delete;
  CurrentFormatFile& operator=(const CurrentFormatFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct ScratchFolder {
    ~ScratchFolder();
    std::filesystem::path path;
  };

  ScratchFolder scratch_;
  std::filesystem::path path_;
};

// Changes a copy that nobody else uses, in one transaction. The caller syncs it.
void write_in_place(const std::filesystem::path& copy, const std::function<void(Database&)>& change);

}  // namespace cotile
