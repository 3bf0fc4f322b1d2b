#include "server/store/sqlite/data_folder.hpp"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "common/base/file_sync.hpp"
#include "server/store/sqlite/commit_count.hpp"
#include "server/store/sqlite/file.hpp"
#include "server/store/sqlite/file_watch.hpp"

namespace cotile {
namespace {

constexpr const char* moved_marker = "cotile.moved";

std::runtime_error unusable(const std::filesystem::path& folder,
                            std::error_code error = {errno, std::generic_category()}) {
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
  refuse_lost_store(database_file());
  if (std::filesystem::exists(commit_count_file_of(database_file())) && !holds_data(database_file())) {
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
  if (!std::ofstream(commit_count_file_of(database_file()))) throw unusable(path_);
}

void DataFolder::mark_moved(bool moved) const {
  if (!moved) {
    std::filesystem::remove(path_ / moved_marker);
  } else if (!std::ofstream(path_ / moved_marker)) {
    throw unusable(path_);
  }
}

void refuse_unmoved_data(const std::filesystem::path& data_folder) {
  std::error_code unreadable;
  if (std::filesystem::exists(data_folder / moved_marker, unreadable)) return;
  if (!holds_user_maps(DataFolder::database_file_in(data_folder))) return;
  throw std::runtime_error(fmt::format(
      "The data folder {0} holds maps, which --database (or COTILE_DATABASE) would pass over. To serve them, "
      "give only --data. To copy them into PostgreSQL, run once with --move-from {0}. If they are there "
      "already, or not wanted, create the empty file {1}.",
      data_folder.string(), (data_folder / moved_marker).string()));
}

}  // namespace cotile
