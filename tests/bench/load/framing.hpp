#pragma once

// As much of WebSocket framing as the load generator and the raw server need.

#include <cerrno>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace bench {

enum class Opcode : std::uint8_t { continuation = 0, binary = 2, close = 8, ping = 9, pong = 10 };

struct Frame {
  Opcode opcode = Opcode::binary;
  bool final = true;
  std::string_view mask;     // Empty in a frame from a server.
  std::string_view payload;  // Still masked.
};

inline constexpr std::size_t mask_bytes = 4;

// Takes one whole frame off the front, if there is one.
inline std::optional<Frame> take_frame(std::string_view& bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t index) -> unsigned { return static_cast<std::uint8_t>(bytes[index]); };
  std::size_t length = byte(1) & 0x7FU;
  std::size_t mask_at = 2;
  if (length >= 126) {
    mask_at += length == 126 ? 2 : 8;
    if (bytes.size() < mask_at) return std::nullopt;
    length = 0;
    for (std::size_t index = 2; index < mask_at; ++index) length = (length << 8U) | byte(index);
  }
  const std::size_t payload_at = mask_at + ((byte(1) & 0x80U) != 0 ? mask_bytes : 0);
  if (bytes.size() < payload_at + length) return std::nullopt;

  const Frame frame{static_cast<Opcode>(byte(0) & 0x0FU), (byte(0) & 0x80U) != 0,
                    bytes.substr(mask_at, payload_at - mask_at), bytes.substr(payload_at, length)};
  bytes.remove_prefix(payload_at + length);
  return frame;
}

// Masking and unmasking are the same.
inline void append_masked(std::string& out, std::string_view payload, std::string_view mask) {
  const std::size_t start = out.size();
  out.append(payload);
  if (mask.empty()) return;
  char* const bytes = out.data() + start;
  for (std::size_t index = 0; index < payload.size(); ++index) {
    bytes[index] = static_cast<char>(bytes[index] ^ mask[index % mask_bytes]);
  }
}

inline void append_frame(std::string& out, Opcode opcode, std::string_view payload, std::string_view mask) {
  const auto put = [&](std::size_t byte) { out.push_back(static_cast<char>(byte)); };
  const std::size_t masked = mask.empty() ? 0 : 0x80;
  put(0x80U | static_cast<unsigned>(opcode));
  if (payload.size() < 126) {
    put(masked | payload.size());
  } else {
    const bool wide = payload.size() > 0xFFFF;
    put(masked | (wide ? 127U : 126U));
    for (int shift = wide ? 56 : 8; shift >= 0; shift -= 8) put(payload.size() >> shift);
  }
  out.append(mask);
  append_masked(out, payload, mask);
}

// The result of a system call, unless it failed.
template <typename Result>
Result checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

}  // namespace bench
