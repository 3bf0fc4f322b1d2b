#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "cotile/v1/socket.pb.h"

namespace cotile {

enum class Encoding : std::uint8_t { binary, json };

// A message for any number of a room's clients. It stays on the room's thread.
class Frame {
 public:
  explicit Frame(v1::ServerMessage message) : message_(std::move(message)) {}

  [[nodiscard]] const v1::ServerMessage& message() const { return message_; }

  // Where the shell keeps what it writes to sockets, so that it is made once for all of them.
  [[nodiscard]] std::string& cached(Encoding encoding) const {
    return encoding == Encoding::json ? json_ : binary_;
  }

 private:
  v1::ServerMessage message_;
  mutable std::string binary_;
  mutable std::string json_;
};

using SharedFrame = std::shared_ptr<const Frame>;

}  // namespace cotile
