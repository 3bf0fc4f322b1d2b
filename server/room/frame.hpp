#pragma once

#include <memory>
#include <string>
#include <utility>

#include "cotile/proto/json.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile {

// A message for any number of a room's clients, encoded at most once for each kind of frame.
// It stays on the room's thread.
class Frame {
 public:
  explicit Frame(v1::ServerMessage message) : message_(std::move(message)) {}

  [[nodiscard]] const v1::ServerMessage& message() const { return message_; }

  [[nodiscard]] const std::string& binary() const {
    if (binary_.empty()) binary_ = message_.SerializeAsString();
    return binary_;
  }

  [[nodiscard]] const std::string& json() const {
    if (json_.empty()) json_ = to_json(message_);
    return json_;
  }

 private:
  v1::ServerMessage message_;
  mutable std::string binary_;
  mutable std::string json_;
};

using SharedFrame = std::shared_ptr<const Frame>;

}  // namespace cotile
