#pragma once

// Readers for moments in time. Each takes a duration such as "1h30m", or a date such as "2026-01-31 18:05",
// which is local time unless it ends in "UTC", "Z" or an offset. They give milliseconds since 1970.

#include <cstdint>
#include <string_view>

namespace cotile::cli {

std::int64_t read_past_time(std::string_view text);    // A duration counts back from now.
std::int64_t read_future_time(std::string_view text);  // A duration counts on from now.

}  // namespace cotile::cli
