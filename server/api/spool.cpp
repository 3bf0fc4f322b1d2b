#include "server/api/spool.hpp"

#include <ostream>
#include <utility>

namespace cotile::api {

Spool::Spool(const std::function<void(std::ostream&)>& write, std::stop_token abandoned)
    : abandoned_(std::move(abandoned)) {
  std::ostream out(this);
  out.exceptions(std::ios::badbit);
  write(out);
  if (rest_) rest_->seekg(0);
}

Spool::Spool(AsFile /*tag*/, const std::function<void(const std::filesystem::path&)>& create) {
  size_ = static_cast<std::uint64_t>(rest_.emplace(create).size());
}

std::streamsize Spool::xsputn(const char* bytes, std::streamsize count) {
  if (abandoned_.stop_requested()) throw client_gone();
  size_ += static_cast<std::uint64_t>(count);
  if (size_ <= spool_memory_bytes) {
    start_.append(bytes, static_cast<std::size_t>(count));
    return count;
  }
  if (!rest_) rest_.emplace();
  rest_->append({bytes, static_cast<std::size_t>(count)});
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
  if (copied > 0 || !rest_) return buffer.first(copied);
  rest_->read(buffer.data(), std::ssize(buffer));
  return buffer.first(static_cast<std::size_t>(rest_->gcount()));
}

}  // namespace cotile::api
