#include "cotile/room/commits.hpp"

#include <set>
#include <utility>

namespace cotile {

Commit Commits::take() {
  Draft& draft = shop_.draft;
  InFlight& taken = in_flight_.emplace(InFlight{.subjects = draft.journal().fresh_subjects(),
                                                .revision = draft.revision(),
                                                .checkpoint = checkpoint_due()});
  Commit commit{.map = shop_.map, .fence = fence_, .revision = taken.revision};
  if (taken.revision != published_.revision()) commit.modified_ms = draft.modified_ms();
  for (const Subject& subject : taken.subjects) {
    taken.contents.take(subject, draft.contents());
    if (!std::holds_alternative<OutlineSubject>(subject)) continue;
    const stored::OutlineRecord& outline = draft.contents().outline_record();
    commit.shape = MapShape{outline.bounds(), outline.tile()};
  }

  if (taken.checkpoint) {
    commit.content = take_checkpoint();
  } else {
    shop_.ledgers.take(commit.content.emplace<stored::Batch>(draft.take_batch()));
  }
  return commit;
}

News Commits::finish() {
  const InFlight done = std::move(in_flight_).value();
  in_flight_.reset();
  return published_.advance(done.contents, done.subjects, done.revision);
}

std::optional<Lookup> Commits::start_inquiry() {
  if (needs_checkpoint() || (in_flight_ && in_flight_->checkpoint)) return std::nullopt;
  std::optional<Lookup> next = shop_.inquiries.start_next(shop_.draft.journal().full());
  if (!next) return std::nullopt;
  return [this, lookup = std::move(*next)](Database& database) {
    return [this, conclude = lookup(database)] {
      shop_.inquiries.finished();
      conclude();
    };
  };
}

// Otherwise the next commit would hold something that replaying the journal could not redo.
bool Commits::needs_checkpoint() const {
  return shop_.draft.journal().needs_checkpoint() || long_edit_.needs_checkpoint();
}

bool Commits::checkpoint_due() const {
  return shop_.inquiries.allows_checkpoint() && (needs_checkpoint() || shop_.draft.journal().full() ||
                                                 shop_.inquiries.needs_checkpoint() || checkpoint_requested_);
}

stored::Checkpoint Commits::take_checkpoint() {
  shop_.ledgers.close_abandoned_gestures();
  std::set<GestureId> open_gestures = shop_.ledgers.open_gestures();
  open_gestures.insert(long_edit_.gesture());
  stored::Checkpoint checkpoint = shop_.draft.take_checkpoint(open_gestures);
  shop_.ledgers.take(checkpoint);
  long_edit_.take(checkpoint);
  shop_.inquiries.checkpoint_taken(shop_.draft.revision());
  checkpoint_requested_ = false;
  return checkpoint;
}

}  // namespace cotile
