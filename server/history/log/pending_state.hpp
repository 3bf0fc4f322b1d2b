#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/edits/entities/contents.hpp"
#include "common/edits/kinds/resolution.hpp"
#include "server/history/log/journal.hpp"
#include "server/store/records.hpp"

namespace cotile {

// The marks that an undo, redo or revert adds to one entity's log.
struct LogMarks {
  Entity entity;
  std::vector<GestureId> gestures;  // Those of the reversed gestures that wrote to it.
  std::string touched;              // Where those gestures wrote, encoded as a log payload.
};

// Who makes an edit, and as part of what.
struct Authorship {
  MemberId member = 0;
  GestureId gesture = no_gesture;  // The gesture to join, if any.
  std::string_view run;
  v1::Edit::ActionCase action{};
  bool by_hand = false;
  bool continues_edit = false;  // It is a later part of a long edit.
  UnixMs now = 0;
};

// The newest state of a map, which is ahead of the disk, and the journal that leads to it. Edits are decided
// against this state, while clients see only what is committed. Each edit here is one revision.
class PendingState {
 public:
  // Replays the journal over the last checkpoint.
  explicit PendingState(const StoredMap& stored);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] Revision revision() const { return revision_; }
  // 0 if it has not changed since it was opened.
  [[nodiscard]] UnixMs modified_ms() const { return modified_ms_; }
  // The journal holds every change after this revision.
  [[nodiscard]] Revision journal_start() const { return journal_start_; }

  // Gives the gesture that the writes became part of.
  GestureId write(const Resolution& resolution, const Authorship& authorship);
  // For locks, which cannot be undone.
  void write_without_gesture(const Resolution& resolution, MemberId member);
  // For a change to the outline that no member made. An empty one is no revision.
  void write_for_server(const stored::OutlineRecord& change);
  // Takes the marked entities from `rebuilt`, and marks their logs. False if the map looks as it did.
  bool reverse(const Contents& rebuilt, std::span<const LogMarks> logs, v1::Gesture::State state,
               MemberId member, UnixMs now);
  // Updates the gestures' own records, as part of the reversal that began at `revision`.
  void set_state(std::span<const v1::Gesture> gestures, v1::Gesture::State state, Revision revision);

  // What each member has added to the logs since the last call.
  std::map<MemberId, std::int64_t> take_logged_bytes();
  void allow_extra_objects(std::size_t count) { journal_.allow_extra_objects(count); }
  stored::Batch take_batch() { return journal_.take_batch(); }
  stored::Checkpoint take_checkpoint(const std::set<GestureId>& open_gestures, std::size_t chunks_max);

 private:
  void replay(const stored::Batch& batch);
  void append(const Entity& entity, const LogEntry& write);
  void count_logged(MemberId member, std::size_t bytes_before);

  Contents contents_;
  Journal journal_;
  Revision revision_;
  Revision journal_start_;
  UnixMs modified_ms_ = 0;
  // Bytes logged, with one entry for each stretch of edits by one member, so that a stroke costs no lookup.
  std::vector<std::pair<MemberId, std::size_t>> logged_;
};

MapShape shape_of(const Contents& contents);

}  // namespace cotile
