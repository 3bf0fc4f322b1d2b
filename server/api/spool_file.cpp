#include "server/api/spool_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <span>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/wire/refused.hpp"

namespace cotile::api {
namespace {

namespace fs = std::filesystem;

Refused no_room() {
  return {v1::Refusal::UNAVAILABLE,
          "The server cannot write to its temporary folder ({}). Its operator can make room, or point TMPDIR "
          "at another disk.",
          std::generic_category().message(errno)};
}

// A temporary folder. A file that is open stays readable after the folder is removed.
class ScratchFolder {
 public:
  ScratchFolder() {
    if (mkdtemp(name_.data()) == nullptr) throw no_room();
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(name_, ignored);
  }

  [[nodiscard]] fs::path file() const { return fs::path(name_) / "body"; }

 private:
  std::string name_ = fs::temp_directory_path() / "cotile-download-XXXXXX";
};

}  // namespace

SpoolFile::SpoolFile() : SpoolFile([](const fs::path& /*path*/) {}) {}

SpoolFile::SpoolFile(const std::function<void(const fs::path&)>& create) : std::istream(nullptr) {
  const ScratchFolder folder;
  create(folder.file());
  const int descriptor = ::open(folder.file().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw no_room();
  file_ = {descriptor, std::ios::in | std::ios::out | std::ios::binary};
  size_ = static_cast<std::int64_t>(fs::file_size(folder.file()));
  rdbuf(&file_);
}

// Freeing all its blocks at once can keep the disk from syncing a commit for a tenth of a second.
SpoolFile::~SpoolFile() {
  constexpr std::int64_t step_bytes = std::int64_t{1} << 20U;
  while (size_ > 0) {
    size_ = std::max<std::int64_t>(0, size_ - step_bytes);
    if (::ftruncate(file_.fd(), size_) != 0) break;
  }
}

void SpoolFile::append(std::string_view bytes) {
  const std::span<const char> data(bytes);
  if (file_.sputn(data.data(), std::ssize(data)) != std::ssize(data) || file_.pubsync() != 0) throw no_room();
  size_ += std::ssize(bytes);
}

}  // namespace cotile::api
