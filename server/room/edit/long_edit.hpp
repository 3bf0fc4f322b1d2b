#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/history/undo/plan.hpp"
#include "server/room/context/room_context.hpp"

namespace cotile {

// Carries out a plan of several parts, each read, decided and committed on its own, while painting goes on. A
// room has one at a time.
//
// It is refused whole or not at all. The parts that could be refused get a dry run first, and until the end,
// the few edits that could change that verdict are held back. Once the first part is on disk, the rest
// follows even if the client leaves or the server dies.
class LongEdit {
 public:
  // Resumes the one that the store has, if any.
  LongEdit(RoomContext context, const StoredMap& stored);

  // Holds the session back until it has answered the session's first edit.
  void start(ClientSession& session, SharedPlan plan, const Part& first, Progress progress);

  // Carries out the part that the store has read, and asks for the next.
  void proceed(const PartReply& reply);

  [[nodiscard]] bool under_way() const { return task_.has_value(); }
  // The gesture that it writes to, if any.
  [[nodiscard]] GestureId gesture() const { return task_ ? task_->progress.gesture() : no_gesture; }

  // Whether each of these has to wait until it is over.
  [[nodiscard]] bool holds_back(const ClientKey& client) const;
  [[nodiscard]] bool holds_back(const Resolution& resolution, GestureId joined) const;
  [[nodiscard]] bool holds_back(const Plan& other) const;
  // Makes the session wait until it is over. Its first edit is then processed afresh.
  void hold_back(ClientSession& session);

  // A part must not reach the disk without its progress.
  [[nodiscard]] bool needs_checkpoint() const { return unsaved_.has_progress(); }
  void take(stored::Checkpoint& checkpoint);

 private:
  enum class Phase : std::uint8_t { dry_run, beginning, midway };

  struct Task {
    ClientKey client;  // Its sequence is pinned, as the client may leave before the end.
    SharedPlan plan;   // Null while a resumed one is being planned again.
    Progress progress;
    Phase phase = Phase::dry_run;
    std::size_t next = 0;
    Revision asked_at = 0;
  };

  // Some parts are in the pending state, and some are not.
  [[nodiscard]] bool midway() const { return task_ && task_->phase == Phase::midway; }
  [[nodiscard]] bool holds_back(const Entity& entity) const;
  [[nodiscard]] std::size_t first_refusable_step(const Plan& plan) const;
  void read_next_part();
  void continue_dry_run(const Part& part);
  void carry_out(Part& part);
  void finish(std::optional<v1::Outcome> outcome);

  RoomContext context_;
  std::optional<Task> task_;
  std::vector<std::weak_ptr<ClientSession>> held_;
  stored::Checkpoint unsaved_;  // Only the fields about long edits are set.
};

}  // namespace cotile
