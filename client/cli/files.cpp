#include "client/cli/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "common/base/file_sync.hpp"

namespace cotile::cli {
namespace {

namespace fs = std::filesystem;

// Far beyond what a server accepts by default, and short of what would exhaust memory.
constexpr std::size_t file_bytes_max = std::size_t{1} << 30U;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), fmt::format("Cannot {} {}", verb, path.string()));
}

std::atomic<const char*> partial_file_path = nullptr;

extern "C" void remove_partial_and_exit(int signal) {
  if (const char* path = partial_file_path) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A hidden temporary file beside the target. It is removed after an exception or an interrupt.
class PartialFile {
 public:
  explicit PartialFile(const fs::path& target)
      : path_(target.parent_path() / fmt::format(".cotile-{}.partial", getpid())) {
    partial_file_path = path_.c_str();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(signal, remove_partial_and_exit) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
  }
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  ~PartialFile() {
    unlink(path_.c_str());
    partial_file_path = nullptr;
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// `name` is the file that the user asked for.
void write_in_place(const fs::path& path, const fs::path& name,
                    const std::function<void(std::ostream&)>& write) {
  std::ofstream out(path, std::ios::binary);
  if (!out) fail("write", name);
  write(out);
  out.close();
  if (!out) fail("write", name);
}

// Replacing any of these would corrupt a server's store, or let a second server into it.
void refuse_file_of_store(const fs::path& target, const fs::path& name) {
  constexpr std::array<std::string_view, 6> store_files{"cotile.db",         "cotile.db-wal", "cotile.db-shm",
                                                        "cotile.db-journal", "cotile.lock",   "cotile.used"};
  for (const fs::path& path : {target, fs::absolute(name)}) {
    if (std::ranges::count(store_files, path.filename().string()) == 0) continue;
    if (!fs::exists(path.parent_path() / "cotile.lock")) continue;
    throw std::runtime_error(fmt::format(
        "{} belongs to a server's data folder, and was left as it is. Choose another file.", name.string()));
  }
}

}  // namespace

std::ifstream open_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path);
  if (fs::is_directory(path)) fail("read", path, EISDIR);
  return file;
}

std::string read_file(const fs::path& path) {
  std::ifstream file = open_file(path);
  std::string bytes;
  std::array<char, 65'536> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    if (bytes.size() >= file_bytes_max) fail("read", path, EFBIG);
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) fail("read", path);
  return bytes;
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write, Sync sync) {
  if (path == "-") {
    if (isatty(STDOUT_FILENO) == 1)
      throw std::runtime_error("A terminal cannot show this file. Redirect the output.");
    write(std::cout);
    if (!std::cout.flush()) fail("write", "the output");
  } else if (fs::exists(path) && !fs::is_regular_file(path)) {
    write_in_place(path, path, write);  // A pipe or a device must not be replaced.
  } else {
    // Follows a symbolic link, to replace its target.
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    refuse_file_of_store(target, path);
    const PartialFile partial(target);
    write_in_place(partial.path(), path, write);
    if (sync == Sync::yes) sync_path(partial.path());
    if (std::rename(partial.path().c_str(), target.c_str()) != 0) fail("write", path);
    if (sync == Sync::yes) sync_path(target.parent_path());
  }
}

}  // namespace cotile::cli
