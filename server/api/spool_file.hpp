#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <istream>
#include <string_view>

#include <ext/stdio_filebuf.h>

namespace cotile::api {

// An unlinked temporary file, which is first written and then read. Writing throws Refused (UNAVAILABLE) if
// the temporary folder is full.
class SpoolFile : public std::istream {
 public:
  SpoolFile();
  // `create` gets a path in a private temporary folder.
  explicit SpoolFile(const std::function<void(const std::filesystem::path&)>& create);
  SpoolFile(const SpoolFile&) = delete;
  SpoolFile& operator=(const SpoolFile&) = delete;
  // This takes a while for a large file, so keep it off the event loops.
  ~SpoolFile() override;

  void append(std::string_view bytes);
  [[nodiscard]] std::int64_t size() const { return size_; }

 private:
  __gnu_cxx::stdio_filebuf<char> file_;
  std::int64_t size_ = 0;
};

}  // namespace cotile::api
