#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include "server/history/log/journal.hpp"
#include "server/room/session/client_session.hpp"

namespace cotile {

// Shares a room's commits between people who paint and clients that flood it with edits. A client on its own
// fills large commits back to back. When the room is contended, meaning that several clients have edited
// lately, a flooding client gets small commits, and must sit out every other commit. While several members
// edit, the costs of one member's clients are added up. Costs are in the units of edit_cost.
class Scheduler {
 public:
  explicit Scheduler(const Journal& journal) : journal_(journal) {}

  void note_turn(ClientSession& session, std::int64_t cost, UnixMs now) {
    if (last_session_ != nullptr && last_session_ != &session) contended_until_ = now + contention_lasts_ms;
    last_session_ = &session;
    contended_ = now < contended_until_;
    session.spent += cost;
    session.last_turn_cost = cost;
    fresh_cost_ += cost;

    if (last_member_ != 0 && last_member_ != session.key.member) teammates_until_ = now + contention_lasts_ms;
    last_member_ = session.key.member;
    if (now < teammates_until_) fresh_by_member_[session.key.member] += cost;
  }

  // A commit is slow if its batch was full or it wrote a checkpoint.
  void commit_taken(bool slow) {
    giving_way_ = contended_ && slow;
    fresh_cost_ = 0;
    taken_by_member_ = std::exchange(fresh_by_member_, {});
  }

  // Call it when only throttled sessions have edits, so that there is nobody to give way to.
  void stop_giving_way() {
    giving_way_ = false;
    fresh_cost_ = 0;
    fresh_by_member_.clear();
  }

  [[nodiscard]] bool contended() const { return contended_; }

  [[nodiscard]] bool commit_is_full() const {
    const std::size_t share = contended_ ? 8 : 1;
    return static_cast<std::size_t>(fresh_cost_) * share >= full_cost ||
           journal_.fresh_bytes() * share >= full_bytes ||
           journal_.fresh_entities().size() * share >= full_entities;
  }

  // Whether the next commit should wait while there are more edits to decide.
  [[nodiscard]] bool fills_commit() const { return !contended_ && !commit_is_full(); }

  [[nodiscard]] bool must_throttle(const ClientSession& session, bool is_spreading) const {
    // While a checkpoint is being spread, even a client that awaits each answer could add chunks faster than
    // they are stored.
    if (is_spreading && session.last_turn_cost >= flood_cost) return true;
    if (giving_way_ && floods(session, taken_by_member_)) return true;
    return commit_is_full() && floods(session, fresh_by_member_);
  }

  // The disk is so far behind, or a history query has delayed a checkpoint so long, that everyone must wait.
  [[nodiscard]] bool overloaded() const {
    return journal_.fresh_bytes() >= fresh_bytes_max ||
           journal_.fresh_entities().size() >= fresh_entities_max || journal_.bytes() >= journal_bytes_max;
  }

 private:
  using Costs = std::map<MemberId, std::int64_t>;

  static bool floods(const ClientSession& session, const Costs& by_member) {
    const auto member = by_member.find(session.key.member);
    return session.spent >= flood_cost || (member != by_member.end() && member->second >= flood_cost);
  }

  static constexpr UnixMs contention_lasts_ms = 5'000;
  static constexpr std::int64_t flood_cost = 256;

  // The size of a full commit. While the room is contended it is an eighth of this.
  static constexpr std::size_t full_cost = 20'000;
  static constexpr std::size_t full_bytes = std::size_t{512} << 10U;
  static constexpr std::size_t full_entities = 1'024;

  static constexpr std::size_t fresh_bytes_max = std::size_t{4} << 20U;
  static constexpr std::size_t fresh_entities_max = 8'192;
  static constexpr std::size_t journal_bytes_max = std::size_t{32} << 20U;

  const Journal& journal_;
  const ClientSession* last_session_ = nullptr;  // Only compared, as it may be gone.
  UnixMs contended_until_ = 0;
  bool contended_ = false;
  bool giving_way_ = false;
  std::int64_t fresh_cost_ = 0;

  MemberId last_member_ = 0;
  UnixMs teammates_until_ = 0;
  Costs fresh_by_member_;  // Of the edits in the next commit.
  Costs taken_by_member_;  // Of the edits in the last commit.
};

}  // namespace cotile
