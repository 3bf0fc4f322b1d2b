#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/core/geometry.hpp"

namespace cotile {

// A client's unanswered edits, sent until the server has taken each exactly once.
//
// An edit has two numbers. Its ticket (1, 2, 3 and so on) is for the outbox's user and never changes.
// Its number on the wire changes if the server loses its count, as when a backup is restored.
class Outbox {
 public:
  struct Limits {
    std::size_t in_flight_max = 65'536;
    std::size_t batch_bytes_max = 65'536;  // A larger edit goes alone.
  };

  // `encoded` is an Edits message of one edit, so that several joined are one message.
  struct Entry {
    std::shared_ptr<const std::string> encoded;
    // Set for a dab, in place of its own point. Like dabs can so share their bytes, here and in a Pack.
    std::optional<Corner> point;
  };

  // The fields of one Edits message, or of one Pack.
  struct Batch {
    std::uint64_t first = 0;
    std::uint64_t confirmed = 0;
    std::string edits;               // End to end, as they were added, with each different dab once.
    std::vector<std::int32_t> uses;  // Empty unless it has a dab, and so must be a Pack.
  };

  // The edits that an Ack answers for the first time.
  struct Answered {
    std::uint64_t first_ticket = 0;
    std::uint64_t first_number = 0;
    std::uint64_t count = 0;
    bool renumbered = false;  // The server knows nothing of the edits that it answered before.

    // Nothing for an outcome that an earlier Ack has already reported.
    [[nodiscard]] std::optional<std::uint64_t> ticket_of(std::uint64_t number) const;
  };

  Outbox() = default;
  explicit Outbox(Limits limits) : limits_(limits) {}

  std::uint64_t add(Entry edit);  // Returns its ticket.

  // Puts an edit that has been answered ahead of the unanswered ones again, without a ticket. Call it only
  // straight after a welcome that has renumbered them. It does nothing if such an edit is still waiting.
  void repeat_first(Entry edit);

  // There is none while offline, while all is sent, or while the server's window is full. While many edits
  // are in flight, a few more wait for the next answer, since the server decides large batches far more
  // cheaply.
  [[nodiscard]] bool has_batch() const;
  std::optional<Batch> next_batch();

  // The window: how many edits may be unanswered at once, as a Welcome states it.
  void set_in_flight_max(std::size_t edits) { limits_.in_flight_max = edits; }
  [[nodiscard]] bool window_is_full() const { return edits_.size() >= limits_.in_flight_max; }

  Answered welcome(std::string_view epoch, std::uint64_t through);
  Answered acknowledge(std::uint64_t through);
  void disconnect() { connected_ = false; }

  // These count the unanswered edits, sent or not. The caller must bound them.
  [[nodiscard]] std::size_t size() const { return edits_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  [[nodiscard]] std::uint64_t last_answered_ticket() const { return answered_; }
  [[nodiscard]] std::uint64_t last_ticket() const { return answered_ + edits_.size() - repeated_; }

 private:
  Limits limits_;
  std::deque<Entry> edits_;
  std::size_t bytes_ = 0;
  std::uint64_t answered_ = 0;  // The ticket before that of the first unanswered edit.
  std::size_t repeated_ = 0;    // 1 while edits_.front() is from repeat_first().
  std::uint64_t through_ = 0;   // The wire number before that of edits_.front().
  std::size_t in_flight_ = 0;   // How many of edits_ were sent on this connection.
  std::size_t ever_sent_ = 0;   // How many were sent on any, under the numbers that they have now.
  std::string epoch_;
  bool reused_numbers_ = false;
  bool connected_ = false;
};

}  // namespace cotile
