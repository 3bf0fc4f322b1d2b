#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <span>

namespace cotile::api {

// A body of any size, kept in a temporary file that has no name. So memory stays flat, and a slow download
// holds neither a worker nor a transaction.
class Spool {
 public:
  // Throws std::runtime_error if the temporary folder is full.
  explicit Spool(const std::function<void(std::ostream&)>& write);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // The next bytes; none at the end.
  std::span<const char> read(std::span<char> buffer);

 private:
  std::fstream file_;
  std::uint64_t size_ = 0;
};

}  // namespace cotile::api
