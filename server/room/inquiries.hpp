#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "cotile/proto/refused.hpp"
#include "cotile/room/seats.hpp"
#include "cotile/store/records.hpp"

namespace cotile {

class Database;

// Decides a seat's first edit, on the room's thread. Throws Refused, or returns what there is to add.
using Decision = std::function<std::optional<v1::Outcome>(Seat&)>;

// An edit that cannot be decided without reading the store.
struct Inquiry {
  std::weak_ptr<Seat> seat;
  std::function<Decision(Database&)> read;  // On a reading thread. It may throw Refused too.
  Revision asked_at = 0;

  // A refusal is carried back to the room's thread inside the decision.
  Decision run(Database& database) const {
    try {
      return read(database);
    } catch (const Refused& refused) {
      return [refusal = refused.refusal()](Seat&) -> std::optional<v1::Outcome> { throw Refused(refusal); };
    }
  }
};

// Inquiries take turns, and take turns with checkpoints. Each runs after a checkpoint that has filed all
// that came before it, and no checkpoint is taken while it runs. So the store's history and the room's
// journal are, between them, the whole log with nothing twice.
class Inquiries {
 public:
  void add(Inquiry inquiry) { waiting_.push_back(std::move(inquiry)); }
  // For one that has just run, and must run again before anything else can change its subject.
  void repeat(Inquiry inquiry) { waiting_.push_front(std::move(inquiry)); }

  [[nodiscard]] bool idle() const { return waiting_.empty() && !running_; }

  [[nodiscard]] bool allows_checkpoint() const { return !running_; }
  [[nodiscard]] bool needs_checkpoint() const { return !running_ && !waiting_.empty() && !next_is_filed(); }
  void checkpoint_taken(Revision revision) { filed_ = revision; }

  // Call it only while no checkpoint is due or under way.
  std::optional<Inquiry> start_next() {
    if (running_ || waiting_.empty() || !next_is_filed()) return std::nullopt;
    running_ = true;
    Inquiry next = std::move(waiting_.front());
    waiting_.pop_front();
    return next;
  }

  void finished() { running_ = false; }

 private:
  [[nodiscard]] bool next_is_filed() const { return filed_ && *filed_ >= waiting_.front().asked_at; }

  std::deque<Inquiry> waiting_;
  std::optional<Revision> filed_;
  bool running_ = false;
};

}  // namespace cotile
