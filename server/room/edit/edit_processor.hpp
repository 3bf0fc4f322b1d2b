#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/edits/kinds/table.hpp"
#include "server/room/context/room_context.hpp"
#include "server/room/edit/long_edit.hpp"

namespace cotile {

// Gives each edit its one answer: it is written to the pending state, or refused. The table of kinds says
// how.
class EditProcessor {
 public:
  EditProcessor(RoomContext context, LongEdit& long_edit, std::string epoch);

  // Answers the session's first edit and takes it out of the inbox, or leaves the session waiting for the
  // store or a long edit. It may answer the dabs after it too. Returns roughly what that cost, where a small
  // stroke is 1.
  std::int64_t process(ClientSession& session);
  // Goes on with the first edit of a session that was waiting for the store.
  void resume(ClientSession& session, const EditReply& reply);

  // For refusals that name the map.
  void rename(std::string_view name);

 private:
  // What to tell the client besides that its edit was accepted.
  using Outcome = std::optional<v1::Outcome>;

  std::int64_t process_dabs(ClientSession& session);
  template <typename Decide>
  void answer(ClientSession& session, const EditKind& kind, const Decide& decide);

  // Each of these throws Refused, or returns the outcome. That is ignored if it leaves the session waiting.
  Outcome handle(ClientSession& session, const EditKind& kind);
  Outcome check_and_write(ClientSession& session, const EditKind& kind);
  Outcome write(ClientSession& session, const EditKind& kind, const ImageSizes& images);
  Outcome change_locks(ClientSession& session, ChangesLocks handler);
  Outcome follow_plan(ClientSession& session, const SharedPlan& plan, Part& first);
  Outcome ask_store(ClientSession& session, StoreQuery query);

  HistoryQuery wait_for(ClientSession& session, StoreQuery query) const;
  [[nodiscard]] Resolution resolve_within_limits(const Writes& handler, const Proposal& proposal);
  [[nodiscard]] Proposal proposal_of(const ClientSession& session, const ImageSizes& images) const;
  [[nodiscard]] std::optional<Condition> condition_of(const ClientSession& session) const;

  RoomContext context_;
  LongEdit& long_edit_;
  EditSettings settings_;
  const ImageSizes no_images_;
  std::int64_t cost_ = 0;  // Of the edit that is being processed.
};

}  // namespace cotile
