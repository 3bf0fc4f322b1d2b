#pragma once

#include <optional>
#include <vector>

#include "server/room/broadcast/committed_state.hpp"
#include "server/room/context/room_context.hpp"
#include "server/room/edit/long_edit.hpp"
#include "server/room/library/library_follower.hpp"

namespace cotile {

// Takes what has been decided to the disk, one commit at a time: as a row of the journal, or as a checkpoint.
class Commits {
 public:
  Commits(RoomContext context, LongEdit& long_edit, LibraryFollower& library, CommittedState& committed,
          const StoredMap& stored)
      : context_(context),
        long_edit_(long_edit),
        library_(library),
        committed_(committed),
        fence_(stored.fence) {}

  [[nodiscard]] bool under_way() const { return in_flight_.has_value(); }
  // Whether there is anything to commit.
  [[nodiscard]] bool due() const {
    return context_.sequences.has_fresh() || library_.needs_commit() || checkpoint_due();
  }
  // If several clients are editing, a checkpoint of very many chunks is spread over several commits.
  Commit take(bool contended);
  // Whether the checkpoint that is being spread has more to store.
  [[nodiscard]] bool is_spreading() const { return shares_left_ > 0; }

  // A trimming is a small checkpoint of what is on disk already, so nobody waits for it.
  [[nodiscard]] bool allows_trimming() const { return context_.queries.idle() && !under_way() && !due(); }
  Commit take_trimming();

  // Call it once the commit is on disk. It updates the committed state, and returns what clients must be
  // told.
  ChangeSet finish();

  // Makes the next commit a checkpoint, if the journal holds anything.
  void request_checkpoint() { checkpoint_requested_ = !context_.pending.journal().empty(); }

  // False while a checkpoint is being written or is overdue, as the stored history is then incomplete.
  [[nodiscard]] bool allows_history_query() const {
    return !needs_checkpoint() && !(in_flight_ && in_flight_->checkpoint);
  }

 private:
  // The entities of the commit that is under way, as they were when it was taken.
  struct InFlight {
    std::optional<OutlineDelta> outline;
    Contents contents;  // Its chunks and objects.
    std::vector<Entity> entities;
    Revision revision = 0;
    bool checkpoint = false;
  };

  [[nodiscard]] bool needs_checkpoint() const;
  [[nodiscard]] bool checkpoint_due() const;
  [[nodiscard]] bool journal_is_wide() const;
  Commit start(bool is_checkpoint);
  std::size_t next_share(bool contended);
  stored::Checkpoint take_checkpoint(std::size_t chunks_max);

  RoomContext context_;
  LongEdit& long_edit_;
  LibraryFollower& library_;
  CommittedState& committed_;
  std::int64_t fence_;
  std::optional<InFlight> in_flight_;
  bool checkpoint_requested_ = false;
  std::size_t shares_left_ = 0;  // How many more commits the current checkpoint is spread over.
};

}  // namespace cotile
