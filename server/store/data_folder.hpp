#pragma once

#include <filesystem>

namespace cotile {

// Keeps the folder to one server for as long as it lives. The lock ends with the process, however that ends.
class DataFolder {
 public:
  // Creates the folder if need be. Throws std::runtime_error if it cannot be written or another server has
  // it.
  explicit DataFolder(std::filesystem::path path);
  ~DataFolder();

  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;

  [[nodiscard]] std::filesystem::path database_file() const { return path_ / "cotile.db"; }

 private:
  std::filesystem::path path_;
  int lock_descriptor_ = -1;
};

}  // namespace cotile
