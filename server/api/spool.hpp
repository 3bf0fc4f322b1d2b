#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <span>
#include <string>

namespace cotile::api {

// A body of any size, kept in a temporary file that has no name. So memory stays flat, and a slow download
// holds neither a worker nor a transaction. Its start stays in memory, so that most exports need no disk.
class Spool : private std::streambuf {
 public:
  // Throws Refused (UNAVAILABLE) if the temporary folder is full.
  explicit Spool(const std::function<void(std::ostream&)>& write);

  // For a body that must be made as a file, in a folder that no other user can read.
  struct AsFile {};
  Spool(AsFile /*tag*/, const std::function<void(const std::filesystem::path&)>& create);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // The next bytes; none at the end.
  std::span<const char> read(std::span<char> buffer);

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;

  std::string start_;
  std::size_t start_bytes_read_ = 0;
  std::fstream rest_;
  std::uint64_t size_ = 0;
};

}  // namespace cotile::api
