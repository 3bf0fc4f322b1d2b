#include "cotile/store/data_folder.hpp"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "cotile/store/sqlite/file.hpp"

namespace cotile {
namespace {

constexpr const char* mark_of_use = "cotile.used";

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::runtime_error unusable(const std::filesystem::path& folder, std::error_code error) {
  if (error == std::errc::operation_would_block) {
    return std::runtime_error(
        fmt::format("Another cotile-server is using the data folder {}. Stop it, or choose another folder.",
                    folder.string()));
  }
  return std::runtime_error(
      fmt::format("Cannot use {} as the data folder: {}. Choose a folder that this user may write to.",
                  folder.string(), error.message()));
}

}  // namespace

DataFolder::DataFolder(std::filesystem::path path) : path_(std::move(path)) {
  try {
    create_synced_folder(path_);
  } catch (const std::system_error& error) {
    throw unusable(path_, error.code());
  }
  if (std::filesystem::exists(path_ / mark_of_use) && !holds_data(database_file())) {
    throw std::runtime_error(fmt::format(
        "{} is damaged: it is missing or empty, yet this folder has held a store. It was left as it "
        "is. Restore a backup into a new folder with --restore, or empty this one to start afresh.",
        database_file().string()));
  }

  try {
    lock_.emplace(path_, FolderLock::Use::data);
  } catch (const std::system_error& error) {
    throw unusable(path_, error.code());
  }
}

void DataFolder::mark_used() const {
  if (!std::ofstream(path_ / mark_of_use)) throw unusable(path_, last_error());
}

void sync_path(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error = descriptor < 0 || ::fsync(descriptor) != 0 ? last_error() : std::error_code();
  if (descriptor >= 0) ::close(descriptor);
  if (error) throw std::system_error(error, "Cannot sync " + path.string());
}

void create_synced_folder(const std::filesystem::path& folder) {
  std::filesystem::path made;
  for (const std::filesystem::path& part : std::filesystem::absolute(folder)) {
    const std::filesystem::path parent = std::exchange(made, made / part);
    if (!std::filesystem::is_directory(made) && std::filesystem::create_directory(made)) sync_path(parent);
  }
}

}  // namespace cotile
