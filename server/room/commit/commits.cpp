#include "server/room/commit/commits.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace cotile {
namespace {

// A checkpoint of more entities than this many parts of a long edit is spread over several commits, or
// shares. There are few of those, since each one writes the rest of the journal out again.
constexpr std::size_t parts_at_once_max = 4;
constexpr std::size_t shares_max = 8;
// A trimming stores one chunk in this many.
constexpr std::size_t trimmed_share = 4;

// The sprites that the next commit changes, if that is known.
std::optional<std::set<SpriteId>> fresh_sprites(const Journal& journal) {
  const std::optional<stored::OutlineRecord> changes = changes_in(journal.fresh_log_of(OutlineEntity{}));
  if (!changes) return std::nullopt;
  std::set<SpriteId> sprites;
  for (const OutlineEntry& sprite : changes->sprites()) sprites.insert(SpriteId{sprite.id()});
  return sprites;
}

}  // namespace

Commit Commits::take(bool contended) {
  const bool is_checkpoint = checkpoint_due();
  Commit commit = start(is_checkpoint);
  if (is_checkpoint) {
    commit.content = take_checkpoint(next_share(contended));
  } else {
    context_.sequences.take(commit.content.emplace<stored::Batch>(context_.pending.take_batch()));
  }
  return commit;
}

Commit Commits::take_trimming() {
  Commit commit = start(/*is_checkpoint=*/true);
  commit.content = take_checkpoint(1 + (context_.pending.journal().entity_count() / trimmed_share));
  return commit;
}

// All of a commit but its content.
Commit Commits::start(bool is_checkpoint) {
  PendingState& pending = context_.pending;
  InFlight& taken = in_flight_.emplace(InFlight{.entities = pending.journal().fresh_entities(),
                                                .revision = pending.revision(),
                                                .checkpoint = is_checkpoint});
  Commit commit{.map = context_.map, .fence = fence_, .revision = taken.revision};
  if (taken.revision != committed_.revision()) commit.modified_ms = pending.modified_ms();
  commit.logged_bytes = pending.take_logged_bytes();
  for (const Entity& entity : taken.entities) {
    if (std::holds_alternative<OutlineEntity>(entity)) {
      taken.outline = delta_between(committed_.map().outline, pending.contents().map().outline,
                                    fresh_sprites(pending.journal()));
      commit.shape = shape_of(pending.contents());
    } else {
      taken.contents.take(entity, pending.contents());
    }
  }

  library_.take(commit);

  return commit;
}

ChangeSet Commits::finish() {
  InFlight done = std::move(in_flight_).value();
  in_flight_.reset();
  library_.committed();
  return committed_.advance(std::move(done.outline), done.contents.map(), done.entities, done.revision);
}

// True if the next commit holds something that replaying the journal could not reproduce.
bool Commits::needs_checkpoint() const {
  return context_.pending.journal().needs_checkpoint() || long_edit_.needs_checkpoint();
}

bool Commits::checkpoint_due() const {
  return context_.queries.allows_checkpoint() &&
         (needs_checkpoint() || is_spreading() || context_.pending.journal().full() || journal_is_wide() ||
          context_.queries.needs_checkpoint() || context_.sequences.wants_checkpoint() ||
          checkpoint_requested_);
}

bool Commits::journal_is_wide() const {
  const Journal& journal = context_.pending.journal();
  return journal.entity_count() - journal.extra_objects() > parts_at_once_max * context_.limits.part_size;
}

// How many chunks this checkpoint is to store. A history query needs everything before it to be stored.
std::size_t Commits::next_share(bool contended) {
  const std::size_t entities = context_.pending.journal().entity_count();
  if (!is_spreading()) {
    shares_left_ =
        contended && journal_is_wide() ? std::min(entities / context_.limits.part_size, shares_max) : 1;
  }
  const bool must_store_all = needs_checkpoint() || !context_.queries.idle() || checkpoint_requested_;
  if (must_store_all) shares_left_ = 1;
  return entities / shares_left_--;
}

stored::Checkpoint Commits::take_checkpoint(std::size_t chunks_max) {
  context_.sequences.close_abandoned_gestures();
  std::set<GestureId> open_gestures = context_.sequences.open_gestures();
  open_gestures.insert(long_edit_.gesture());
  stored::Checkpoint checkpoint = context_.pending.take_checkpoint(open_gestures, chunks_max);
  context_.sequences.take(checkpoint);
  long_edit_.take(checkpoint);
  if (!context_.pending.journal().has_carried_logs()) {
    context_.queries.checkpoint_taken(context_.pending.revision());
    shares_left_ = 0;
  }
  checkpoint_requested_ = false;
  return checkpoint;
}

}  // namespace cotile
