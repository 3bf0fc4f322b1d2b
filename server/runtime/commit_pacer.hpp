#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "server/room/session/inbound_message.hpp"
#include "server/store/clock.hpp"

namespace cotile {

// Decides when a room commits. Telling clients of a commit costs a system call for each, however little it
// carries. So a crowded room waits between commits, for up to one 60 Hz frame, and a quiet one does not.
class CommitPacer {
 public:
  [[nodiscard]] bool committing() const { return committing_; }
  [[nodiscard]] Clock::time_point next_commit() const { return next_commit_; }  // At the earliest.

  // Notes a message, and says whether the room's next turn can wait until the next commit is due. Deciding a
  // few edits together, with warm caches, costs half as much.
  bool can_defer(const InboundMessage& inbound, Clock::time_point now) {
    heard_since_turn_ = true;
    deferred_bytes_ += inbound.memory_bytes();
    return inbound.is_edits() && deferred_bytes_ < deferred_bytes_max && (committing_ || now < next_commit_);
  }

  void turn_taken() {
    heard_since_turn_ = false;
    deferred_bytes_ = 0;
  }

  // Whether a commit that is due should wait for another turn. A socket yields one message each time round
  // the loop, so unless those already buffered get into the commit, a crowded room reads more slowly than
  // they come.
  bool gathers_input(Clock::time_point now) {
    if (!gather_until_) gather_until_ = now + gather_time_max;
    return heard_since_turn_ && now < *gather_until_;
  }

  void commit_started(Clock::time_point now) {
    committing_ = true;
    started_ = now;
    gather_until_.reset();
  }

  // Whether the commit under way is no trimming itself, and the waits between commits are long enough for
  // one.
  [[nodiscard]] bool has_time_to_trim() const { return started_ && wait_ > trimming_time; }
  void trimming_started() { committing_ = true; }

  // Telling the clients of the commit took this long. The next wait counts from the commit's start, so that
  // the disk's time is part of it.
  void commit_announced(Clock::duration telling, std::int64_t clients) {
    using namespace std::chrono_literals;
    constexpr auto quiet_cost_max = 400us;
    constexpr auto client_cost_max = 25us;
    committing_ = false;
    if (!started_) return;
    // Any time beyond what the clients account for went into encoding a large edit. Waiting would not save
    // that.
    const auto cost = std::min<Clock::duration>(telling, clients * client_cost_max);
    wait_ = std::clamp<Clock::duration>(24 * (cost - quiet_cost_max), 0ms, wait_max);
    next_commit_ = *std::exchange(started_, std::nullopt) + wait_;
  }

 private:
  static constexpr std::size_t deferred_bytes_max = std::size_t{256} << 10U;
  static constexpr std::chrono::milliseconds gather_time_max{2};

  static constexpr std::chrono::milliseconds trimming_time{3};
  // This leaves the rest of a 60 Hz frame for the disk and for telling the clients.
  static constexpr std::chrono::milliseconds wait_max{13};

  bool committing_ = false;
  std::optional<Clock::time_point> started_;  // Of the commit under way, unless it is a trimming.
  Clock::duration wait_{};
  Clock::time_point next_commit_;
  std::optional<Clock::time_point> gather_until_;
  bool heard_since_turn_ = false;
  std::size_t deferred_bytes_ = 0;  // Of the messages that have come since the last turn.
};

}  // namespace cotile
