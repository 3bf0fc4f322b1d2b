#include "server/net/websocket/node_link.hpp"

#include <array>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <sodium.h>
#include <spdlog/spdlog.h>

#include "server/store/digest.hpp"

namespace cotile::net {
namespace {

// A record is the length of its text in two bytes, a tag, and the encrypted text.
constexpr std::size_t length_bytes = 2;
constexpr std::size_t record_overhead = length_bytes + crypto_secretbox_MACBYTES;
constexpr std::size_t text_bytes_max = 65'535;

auto nonce_of(std::uint64_t record) {
  std::array<unsigned char, crypto_secretbox_NONCEBYTES> nonce{};
  boost::endian::store_big_u64(nonce.data(), record);
  return nonce;
}

unsigned char* bytes_at(std::string& text, std::size_t offset = 0) {
  return reinterpret_cast<unsigned char*>(text.data() + offset);
}

}  // namespace

std::string callers_proof(std::string_view key, std::string_view nonce, std::string_view map_name) {
  return hex_digest(fmt::format("caller {} {}", nonce, map_name), key);
}

std::string owners_proof(std::string_view key, std::string_view nonce) {
  return hex_digest(fmt::format("owner {}", nonce), key);
}

LinkCipher::LinkCipher(Side side, std::string_view key, std::string_view answer)
    : sending_{digest(fmt::format("to owner {}", answer), key)},
      receiving_{digest(fmt::format("to caller {}", answer), key)} {
  if (side == Side::owner) std::swap(sending_, receiving_);
}

std::string LinkCipher::encrypt(std::string_view plain) {
  std::string records;
  for (std::size_t start = 0; start < plain.size(); start += text_bytes_max) {
    const std::string_view text = plain.substr(start, text_bytes_max);
    records.append(record_overhead, '\0').append(text);
    unsigned char* record = bytes_at(records, records.size() - record_overhead - text.size());
    boost::endian::store_big_u16(record, static_cast<std::uint16_t>(text.size()));
    crypto_secretbox_easy(record + length_bytes, record + record_overhead, text.size(),
                          nonce_of(sending_.records++).data(), bytes_at(sending_.key));
  }
  return records;
}

bool LinkCipher::decrypt(std::string_view received, std::string& plain) {
  incomplete_ += received;
  std::size_t start = 0;
  while (incomplete_.size() - start >= record_overhead) {
    unsigned char* record = bytes_at(incomplete_, start);
    const std::size_t size = boost::endian::load_big_u16(record);
    if (incomplete_.size() - start < record_overhead + size) break;
    const int failed = crypto_secretbox_open_easy(
        record + record_overhead, record + length_bytes, crypto_secretbox_MACBYTES + size,
        nonce_of(receiving_.records++).data(), bytes_at(receiving_.key));
    if (failed != 0) {
      spdlog::warn("A link between nodes was closed, because its bytes were altered on the way.");
      return false;
    }
    plain.append(incomplete_, start + record_overhead, size);
    start += record_overhead + size;
  }
  if (incomplete_.erase(0, start).empty()) incomplete_.shrink_to_fit();
  return true;
}

}  // namespace cotile::net
