#pragma once

#include <cstddef>
#include <memory>

#include <google/protobuf/arena.h>

#include "common/wire/dab.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile {

// A client's message in an arena of its own, so that its thousands of edits are made and freed in a few
// blocks.
class InboundMessage {
 public:
  InboundMessage() = default;
  explicit InboundMessage(std::size_t encoded_bytes)
      : arena_(std::make_unique<google::protobuf::Arena>()),
        message_(google::protobuf::Arena::CreateMessage<v1::ClientMessage>(arena_.get())),
        encoded_bytes_(encoded_bytes) {}
  explicit InboundMessage(const v1::ClientMessage& message) : InboundMessage(message.ByteSizeLong()) {
    *message_ = message;
  }

  v1::ClientMessage& operator*() const { return *message_; }
  v1::ClientMessage* operator->() const { return message_; }

  // These read an Edits and a Pack alike. Any other message has no edits.
  [[nodiscard]] const v1::Edits& edits() const {
    return message_->has_pack() ? message_->pack().edits() : message_->edits();
  }
  [[nodiscard]] bool is_edits() const { return message_->has_edits() || message_->has_pack(); }
  [[nodiscard]] int edit_count() const {
    return message_->has_pack() ? message_->pack().uses_size() / numbers_per_use : edits().edits_size();
  }
  // The pack must have passed check_pack(). A dab is valid only until the next call, which may move it.
  [[nodiscard]] const v1::Edit& edit(int index) const {
    if (!message_->has_pack()) return message_->edits().edits(index);
    v1::Pack& pack = *message_->mutable_pack();
    const int use = index * numbers_per_use;
    v1::Edit& used = *pack.mutable_edits()->mutable_edits(pack.uses(use));
    move_dab(used, pack.uses(use + 1), pack.uses(use + 2));
    return used;
  }

  // Throws Refused.
  void check_pack() const;

  // An upper bound. The arena does not count long strings, so the encoded size is added for them.
  [[nodiscard]] std::size_t memory_bytes() const { return arena_->SpaceAllocated() + encoded_bytes_; }

 private:
  static constexpr int numbers_per_use = 3;

  std::unique_ptr<google::protobuf::Arena> arena_;
  v1::ClientMessage* message_ = nullptr;
  std::size_t encoded_bytes_ = 0;
};

}  // namespace cotile
