#pragma once

// Hashes and random names, as lower-case hexadecimal.

#include <cstddef>
#include <string>
#include <string_view>

namespace cotile {

// BLAKE2b-256, as `b2sum -l 256` prints it.
std::string hex_digest(std::string_view bytes);

// Fit for secrets.
std::string random_hex(std::size_t byte_count);

}  // namespace cotile
