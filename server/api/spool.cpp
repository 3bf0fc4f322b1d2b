#include "server/api/spool.hpp"

#include <cerrno>
#include <cstdlib>
#include <ostream>
#include <system_error>
#include <utility>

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

std::fstream open_spool_file() {
  const ScratchFolder folder;
  std::fstream file(folder.file(), std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  if (!file) throw no_room();
  return file;
}

void append_to_spool_file(std::fstream& file, std::string_view bytes) {
  if (!file.write(bytes.data(), std::ssize(bytes)).flush()) throw no_room();
}

Spool::Spool(const std::function<void(std::ostream&)>& write, std::stop_token abandoned)
    : abandoned_(std::move(abandoned)) {
  std::ostream out(this);
  out.exceptions(std::ios::badbit);
  write(out);
  if (rest_.is_open() && !rest_.flush().seekp(0)) throw no_room();
}

Spool::Spool(AsFile /*tag*/, const std::function<void(const fs::path&)>& create) {
  const ScratchFolder folder;
  create(folder.file());
  size_ = fs::file_size(folder.file());
  rest_.open(folder.file(), std::ios::in | std::ios::binary);
  if (!rest_) throw no_room();
}

std::streamsize Spool::xsputn(const char* bytes, std::streamsize count) {
  if (abandoned_.stop_requested()) throw client_gone();
  size_ += static_cast<std::uint64_t>(count);
  if (size_ <= spool_memory_bytes) {
    start_.append(bytes, static_cast<std::size_t>(count));
    return count;
  }
  if (!rest_.is_open()) rest_ = open_spool_file();
  if (!rest_.write(bytes, count)) throw no_room();
  return count;
}

Spool::int_type Spool::overflow(int_type byte) {
  const char character = traits_type::to_char_type(byte);
  xsputn(&character, 1);
  return byte;
}

std::span<const char> Spool::read(std::span<char> buffer) {
  const std::size_t copied = start_.copy(buffer.data(), buffer.size(), start_bytes_read_);
  start_bytes_read_ += copied;
  if (copied > 0) return buffer.first(copied);
  rest_.read(buffer.data(), std::ssize(buffer));
  return buffer.first(static_cast<std::size_t>(rest_.gcount()));
}

}  // namespace cotile::api
