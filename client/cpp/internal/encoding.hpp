#pragma once

#include <memory>
#include <string>

#include "client/core/outbox.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile::internal {

// Serialises edits for the outbox.
class EditEncoder {
 public:
  // Throws Refused for text that is not UTF-8, which the server would reject by disconnecting.
  Outbox::Entry encode(const v1::Edit& edit);

 private:
  // The last dab, moved to 0,0. Most are like the one before them, and so need no encoding.
  v1::Edit dab_;
  std::shared_ptr<const std::string> encoded_dab_;
};

// The batch as a ClientMessage.
std::string frame_of(const Outbox::Batch& batch);

}  // namespace cotile::internal
