#include "common/base/file_sync.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace cotile {

void sync_path(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || ::fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) ::close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category(), "Cannot sync " + path.string());
}

void create_synced_folder(const std::filesystem::path& folder) {
  std::filesystem::path made;
  for (const std::filesystem::path& part : std::filesystem::absolute(folder)) {
    const std::filesystem::path parent = std::exchange(made, made / part);
    if (!std::filesystem::is_directory(made) && std::filesystem::create_directory(made)) sync_path(parent);
  }
}

}  // namespace cotile
