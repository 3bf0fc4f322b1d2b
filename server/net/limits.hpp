#pragma once

// What no flag sets. The rest is in meter/limits.hpp.

#include <chrono>
#include <cstddef>

namespace cotile::net {

inline constexpr std::size_t hello_bytes_max = 4'096;        // All that a stranger can make the server hold.
inline constexpr std::size_t transcript_bytes_max = 16'384;  // The hello, and any pings before it.
inline constexpr std::size_t small_message_bytes = std::size_t{128} << 10;  // There is always room for one.
inline constexpr std::size_t header_bytes_max = 16'384;
inline constexpr std::size_t decoded_bytes_max = std::size_t{64} << 20;  // Of one message.

// Above the first, the room holds back a client's changes. Above the second, which only answers to its own
// requests can reach, the client is no longer read.
inline constexpr std::size_t outbox_congested_bytes = std::size_t{256} << 10;
inline constexpr std::size_t outbox_full_bytes = std::size_t{1} << 20;

inline constexpr std::chrono::seconds ping_interval_max{
    20};  // Well within the 60 s after which proxies hang up.
inline constexpr std::chrono::seconds farewell_time_max{2};

}  // namespace cotile::net
