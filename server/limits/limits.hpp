#pragma once

// The limits that an operator can set. Their flags, their refusals and their metrics all come from one table.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/wire/refused.hpp"

namespace cotile {

enum class Limit : std::uint8_t {
  message_bytes,
  incoming_bytes,
  outgoing_bytes,
  upload_bytes,
  archive_bytes,
  requests,
  heavy_requests,
  image_pixels,
  edit_corners,
  subscribed_chunks,
  objects,
  maps,
  members,
  member_bytes,
  guest_bytes,
  member_history_bytes,
  connections,
  member_connections,
  failed_sign_ins,
  handshake_seconds,
  stall_seconds,
};
inline constexpr std::size_t limit_count = static_cast<std::size_t>(Limit::stall_seconds) + 1;

struct LimitFlag {
  Limit limit;
  std::string_view name;  // Without the dashes in front.
  std::string_view unit;
  std::int64_t default_value;
  std::int64_t lowest;
  std::int64_t highest;
  std::string_view help;
};

std::span<const LimitFlag> limit_flags();
const LimitFlag& flag_of(Limit limit);

// Adds one to the limit's counter in /metrics.
void count_refusal(Limit limit);

class Limits {
 public:
  Limits();  // With the default values.

  std::int64_t operator[](Limit limit) const { return values_[static_cast<std::size_t>(limit)]; }
  std::int64_t& operator[](Limit limit) { return values_[static_cast<std::size_t>(limit)]; }

  // Builds the refusal "CAUSE The server's limit is N (--flag). REMEDY", and counts it in the metrics.
  [[nodiscard]] Refused refuse(Limit limit, std::string_view cause, std::string_view remedy,
                               v1::Refusal::Code code = v1::Refusal::TOO_LARGE) const;

 private:
  std::array<std::int64_t, limit_count> values_{};
};

// Uses the largest unit that gives a whole number, as in "64 MB".
std::string bytes_in_words(std::int64_t bytes);

}  // namespace cotile
