#pragma once

// Secures the link between two nodes with the called node's key, which only the database gives out. In the
// WebSocket handshake, each side proves that it has the key. All that follows is encrypted.

#include <cstdint>
#include <string>
#include <string_view>

namespace cotile::net {

inline constexpr std::string_view node_proof_header = "Cotile-Node";
inline constexpr std::size_t node_nonce_bytes =
    12;  // In hexadecimal, that is as long as a Sec-WebSocket-Key.

// The caller's nonce is the handshake's Sec-WebSocket-Key.
std::string callers_proof(std::string_view key, std::string_view nonce, std::string_view map_name);
// The owner adds a nonce of its own to this, so that a recorded link cannot be replayed.
std::string owners_proof(std::string_view key, std::string_view nonce);

// Turns a stream into numbered, authenticated records, and back.
class LinkCipher {
 public:
  enum class Side : bool { caller, owner };

  // `answer` is the owner's proof and nonce, as its header has them.
  LinkCipher(Side side, std::string_view key, std::string_view answer);

  std::string encrypt(std::string_view plain);
  // Appends to `plain` each record that these bytes complete. Returns false if one has been altered.
  [[nodiscard]] bool decrypt(std::string_view received, std::string& plain);

 private:
  struct Direction {
    std::string key;
    std::uint64_t records = 0;
  };

  Direction sending_;
  Direction receiving_;
  std::string incomplete_;
};

}  // namespace cotile::net
