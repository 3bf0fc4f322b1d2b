#include "cotile/store/data_folder.hpp"

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

namespace cotile {
namespace {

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
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) throw unusable(path_, error);

  // A file of its own: closing any descriptor of the database file would drop SQLite's locks on it.
  lock_descriptor_ = ::open((path_ / "cotile.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
  if (lock_descriptor_ < 0) throw unusable(path_, last_error());
  if (::flock(lock_descriptor_, LOCK_EX | LOCK_NB) != 0) {
    error = last_error();
    ::close(lock_descriptor_);
    throw unusable(path_, error);
  }
}

DataFolder::~DataFolder() {
  ::close(lock_descriptor_);
}

}  // namespace cotile
