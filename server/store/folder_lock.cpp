#include "cotile/store/folder_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace cotile {

// A file of its own: closing any descriptor of a database file would drop SQLite's locks on it.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(::open((folder / "cotile.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (descriptor_ >= 0) ::close(descriptor_);
  throw std::system_error(error, std::generic_category(), "Cannot lock " + folder.string());
}

FolderLock::~FolderLock() {
  ::close(descriptor_);
}

}  // namespace cotile
