#include "cotile/api/spool.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include <unistd.h>

namespace cotile::api {

Spool::Spool(const std::function<void(std::ostream&)>& write) {
  std::string name = std::filesystem::temp_directory_path() / "cotile-export-XXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "Cannot create " + name);
  file_.open(name, std::ios::in | std::ios::out | std::ios::binary);
  close(descriptor);
  unlink(name.c_str());

  write(file_);
  if (!file_.flush()) throw std::system_error(errno, std::generic_category(), "Cannot write " + name);
  size_ = static_cast<std::uint64_t>(file_.tellp());
  file_.seekg(0);
}

std::span<const char> Spool::read(std::span<char> buffer) {
  file_.read(buffer.data(), std::ssize(buffer));
  return buffer.first(static_cast<std::size_t>(file_.gcount()));
}

}  // namespace cotile::api
