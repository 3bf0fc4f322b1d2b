#include "server/history/log/pending_state.hpp"

#include <algorithm>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"

namespace cotile {
namespace {

// A chunk can only be written once the outline has its layer.
template <typename Records, typename Visit>
void outline_first(const Records& records, Visit visit) {
  const std::string outline_key = key_of(OutlineEntity{});
  for (const bool outline : {true, false}) {
    for (const stored::SubjectBytes& record : records) {
      if ((record.subject() == outline_key) == outline) visit(entity_of(record.subject()), record.data());
    }
  }
}

}  // namespace

PendingState::PendingState(const StoredMap& stored)
    : revision_(stored.revision), journal_start_(stored.revision) {
  outline_first(stored.states,
                [&](const Entity& entity, std::string_view state) { contents_.write_log(entity, state); });
  if (!contents_.outline_record().has_bounds()) throw DamagedRecord("map, which has lost its outline");
  for (const stored::Batch& batch : stored.journal) replay(batch);
}

void PendingState::replay(const stored::Batch& batch) {
  outline_first(batch.logs(), [&](const Entity& entity, std::string_view log) {
    for_each_entry(log, [&](const LogEntry& entry) { append(entity, entry); });
  });
  for (const v1::Gesture& gesture : batch.gestures()) journal_.edit_gesture(gesture.id()) = gesture;
  journal_.take_batch();  // The store has it already.
}

GestureId PendingState::write(const Resolution& resolution, const Authorship& authorship) {
  revision_ += resolution.edits;
  modified_ms_ = authorship.now;
  const bool starts = authorship.gesture == no_gesture;
  v1::Gesture& gesture = journal_.edit_gesture(starts ? revision_ : authorship.gesture);
  if (starts) {
    gesture.set_id(revision_);
    gesture.set_author(authorship.member);
    gesture.set_run(std::string(authorship.run));
    gesture.set_action(v1::Edit::descriptor()->FindFieldByNumber(authorship.action)->name());
    gesture.set_started_ms(authorship.now);
  }
  gesture.set_ended_ms(std::max(gesture.ended_ms(), authorship.now));
  gesture.set_last_revision(revision_);
  if (!authorship.continues_edit) gesture.set_edits(gesture.edits() + resolution.edits);
  gesture.set_corners(gesture.corners() + static_cast<std::uint64_t>(resolution.corners));

  const std::size_t bytes_before = journal_.bytes();
  const EntryKind kind = authorship.by_hand ? EntryKind::write_by_hand : EntryKind::write;
  if (const auto& use = resolution.only_use) {
    note_use(*gesture.mutable_layers(), raw(use->first));
    note_use(*gesture.mutable_terrains(), raw(use->second));
  }
  for (const Write& write : resolution.writes) {
    if (!resolution.only_use) type_of(write.entity).note_uses(gesture, write.entity, write.payload);
    append(write.entity, {revision_, gesture.id(), authorship.member, kind, write.payload});
  }
  count_logged(authorship.member, bytes_before);
  return gesture.id();
}

void PendingState::write_without_gesture(const Resolution& resolution, MemberId member) {
  ++revision_;
  const std::size_t bytes_before = journal_.bytes();
  for (const auto& [entity, payload] : resolution.writes) {
    append(entity, {revision_, no_gesture, member, EntryKind::write, payload});
  }
  count_logged(member, bytes_before);
}

void PendingState::write_for_server(const stored::OutlineRecord& change) {
  const std::string payload = change.SerializeAsString();
  if (!payload.empty()) append(OutlineEntity{}, {++revision_, no_gesture, 0, EntryKind::write, payload});
}

bool PendingState::reverse(const Contents& rebuilt, std::span<const LogMarks> logs, v1::Gesture::State state,
                           MemberId member, UnixMs now) {
  ++revision_;
  modified_ms_ = now;
  const EntryKind mark = state == v1::Gesture::LIVE ? EntryKind::put_back : EntryKind::left_out;
  const std::size_t bytes_before = journal_.bytes();
  bool visible = false;
  for (const LogMarks& marks : logs) {
    visible = visible || !contents_.same(marks.entity, rebuilt);
    contents_.take(marks.entity, rebuilt);
    contents_.take_bookkeeping(marks.entity, rebuilt);
    std::string_view touched = marks.touched;  // Only the first mark needs to carry it.
    for (const GestureId gesture : marks.gestures) {
      journal_.append(marks.entity, {revision_, gesture, member, mark, std::exchange(touched, {})});
    }
  }
  count_logged(member, bytes_before);
  return visible;
}

void PendingState::set_state(std::span<const v1::Gesture> gestures, v1::Gesture::State state,
                             Revision revision) {
  for (const v1::Gesture& gesture : gestures) {
    v1::Gesture& changed = journal_.edit_gesture(gesture.id());
    changed = gesture;
    changed.set_state(state);
    changed.set_state_revision(revision);
  }
}

std::map<MemberId, std::int64_t> PendingState::take_logged_bytes() {
  std::map<MemberId, std::int64_t> totals;
  for (const auto& [member, bytes] : logged_) totals[member] += static_cast<std::int64_t>(bytes);
  logged_.clear();
  return totals;
}

stored::Checkpoint PendingState::take_checkpoint(const std::set<GestureId>& open_gestures,
                                                 std::size_t chunks_max) {
  journal_start_ = revision_;
  return journal_.take_checkpoint(contents_, open_gestures, chunks_max);
}

void PendingState::append(const Entity& entity, const LogEntry& write) {
  contents_.write(entity, write);
  journal_.append(entity, write);
}

void PendingState::count_logged(MemberId member, std::size_t bytes_before) {
  if (logged_.empty() || logged_.back().first != member) logged_.emplace_back(member, 0);
  logged_.back().second += journal_.bytes() - bytes_before;
}

MapShape shape_of(const Contents& contents) {
  return {contents.outline_record().bounds(), contents.outline_record().tile()};
}

}  // namespace cotile
