#include "server/store/digest.hpp"

#include <stdexcept>

#include <sodium.h>

namespace cotile {
namespace {

void start_sodium() {
  static const int status = sodium_init();
  if (status < 0) throw std::runtime_error("libsodium could not start.");
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string to_hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes_of(bytes), bytes.size());
  return hex;
}

}  // namespace

std::string digest(std::string_view bytes, std::string_view key) {
  start_sodium();
  std::string hash(crypto_generichash_BYTES, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(), bytes_of(bytes),
                     bytes.size(), bytes_of(key), key.size());
  return hash;
}

std::string hex_digest(std::string_view bytes, std::string_view key) {
  return to_hex(digest(bytes, key));
}

bool same_secret(std::string_view one, std::string_view other) {
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

std::string random_hex(std::size_t byte_count) {
  start_sodium();
  std::string bytes(byte_count, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return to_hex(bytes);
}

}  // namespace cotile
