#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <streambuf>
#include <string>

#include "common/wire/refused.hpp"
#include "server/api/spool_file.hpp"

namespace cotile::api {

inline Refused client_gone() {
  return {v1::Refusal::UNAVAILABLE, "The client has hung up."};
}

// The most of one body that is kept in memory, where the rest can go to a file.
inline constexpr std::size_t spool_memory_bytes = std::size_t{4} << 20U;

// A response body of any size. The first few megabytes stay in memory, and the rest goes to an unlinked
// temporary file. So memory is bounded, and a slow download holds neither a worker nor a transaction.
class Spool : private std::streambuf {
 public:
  // Throws Refused (UNAVAILABLE) if the temporary folder is full, or the client disconnects.
  Spool(const std::function<void(std::ostream&)>& write, std::stop_token abandoned);

  // For a body that must be created as a file. `create` gets a path in a private temporary folder.
  struct AsFile {};
  Spool(AsFile /*tag*/, const std::function<void(const std::filesystem::path&)>& create);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // Returns the next bytes, or none at the end.
  std::span<const char> read(std::span<char> buffer);

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;

  std::stop_token abandoned_;
  std::string start_;
  std::size_t start_bytes_read_ = 0;
  std::optional<SpoolFile> rest_;
  std::uint64_t size_ = 0;
};

}  // namespace cotile::api
