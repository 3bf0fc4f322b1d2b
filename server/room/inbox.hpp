#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <utility>

#include "cotile/v1/socket.pb.h"

namespace cotile {

// One client's edits that have arrived and wait their turn.
class Inbox {
 public:
  [[nodiscard]] bool empty() const { return messages_.empty(); }
  [[nodiscard]] bool full() const { return bytes_ >= bytes_max; }

  [[nodiscard]] const v1::Edit& front() const { return messages_.front().edits.edits(next_); }
  [[nodiscard]] std::uint64_t front_number() const {
    return messages_.front().edits.first() + static_cast<std::uint64_t>(next_);
  }

  void push(v1::Edits edits) {
    if (edits.edits().empty()) return;
    const std::size_t bytes = sizeof(Message) + edits.ByteSizeLong();
    bytes_ += bytes;
    messages_.push_back({std::move(edits), bytes});
  }

  void pop() {
    if (++next_ < messages_.front().edits.edits_size()) return;
    bytes_ -= messages_.front().bytes;
    messages_.pop_front();
    next_ = 0;
  }

 private:
  static constexpr std::size_t bytes_max = std::size_t{128} << 10U;

  struct Message {
    v1::Edits edits;
    std::size_t bytes = 0;
  };

  std::list<Message> messages_;  // Unlike a deque, it costs an idle connection nothing.
  std::size_t bytes_ = 0;
  int next_ = 0;
};

}  // namespace cotile
