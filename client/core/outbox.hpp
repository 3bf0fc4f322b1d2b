#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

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

  // The fields of one Edits message.
  struct Batch {
    std::uint64_t first = 0;
    std::uint64_t confirmed = 0;
    std::string edits;  // End to end, as they were added.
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

  // Returns its ticket. `edit` is an encoded Edits message of one edit, so that several joined are one
  // message.
  std::uint64_t add(std::string edit);

  // Puts an edit that has been answered ahead of the unanswered ones again, without a ticket. Call it only
  // straight after a welcome that has renumbered them. It does nothing if such an edit is still waiting.
  void repeat_first(std::string edit);

  // There is none while offline, while all is sent, or while the server's window is full.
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
  std::deque<std::string> edits_;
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
