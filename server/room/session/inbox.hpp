#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <utility>

#include "server/room/session/inbound_message.hpp"

namespace cotile {

// One client's edits that have arrived and wait their turn.
class Inbox {
 public:
  [[nodiscard]] bool empty() const { return inbound_.empty(); }
  [[nodiscard]] bool full() const { return bytes_ >= bytes_max; }

  [[nodiscard]] const v1::Edit& front() const { return inbound_.front().edit(next_); }
  [[nodiscard]] std::uint64_t front_number() const {
    return inbound_.front().edits().first() + static_cast<std::uint64_t>(next_);
  }
  // How many edits, from the first on, are from one pack.
  [[nodiscard]] int packed_count() const {
    return inbound_.front()->has_pack() ? inbound_.front().edit_count() - next_ : 0;
  }

  void push(InboundMessage inbound) {
    if (inbound.edit_count() == 0) return;
    bytes_ += inbound.memory_bytes();
    inbound_.push_back(std::move(inbound));
  }

  void pop() {
    if (++next_ < inbound_.front().edit_count()) return;
    bytes_ -= inbound_.front().memory_bytes();
    inbound_.pop_front();
    next_ = 0;
  }

 private:
  static constexpr std::size_t bytes_max = std::size_t{768} << 10U;  // About 4,000 small strokes, unpacked.

  std::list<InboundMessage> inbound_;  // Unlike a deque, it costs an idle connection nothing.
  std::size_t bytes_ = 0;
  int next_ = 0;
};

}  // namespace cotile
