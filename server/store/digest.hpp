#pragma once

// Hashes and random names. Hexadecimal is in lower case.

#include <cstddef>
#include <string>
#include <string_view>

namespace cotile {

// BLAKE2b-256, as `b2sum -l 256` prints it. With a key, of up to 64 bytes, it is a signature.
std::string digest(std::string_view bytes, std::string_view key);
std::string hex_digest(std::string_view bytes, std::string_view key = {});

// Compares in constant time.
bool same_secret(std::string_view one, std::string_view other);

// Cryptographically secure.
std::string random_hex(std::size_t byte_count);

}  // namespace cotile
