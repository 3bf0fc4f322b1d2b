#include "cotile/room/draft.hpp"

#include <algorithm>
#include <string>
#include <variant>

#include "cotile/proto/convert.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/outline_edits.hpp"
#include "cotile/room/outline_record.hpp"

namespace cotile {
namespace {

constexpr std::size_t objects_max = 2'000'000;

using Ids = google::protobuf::RepeatedField<std::uint32_t>;

void note_use(Ids& ids, std::uint32_t id) {
  if (id != 0 && std::ranges::find(ids, id) == ids.end()) ids.Add(id);
}

void note_uses(v1::Gesture& gesture, const stored::OutlineRecord& change) {
  for (const OutlineEntry& layer : change.layers()) {
    note_use(*gesture.mutable_layers(), layer.id());
    note_use(*gesture.mutable_terrains(), layer.base_terrain());
    note_use(*gesture.mutable_terrains(), layer.background_terrain());
  }
  for (const OutlineEntry& terrain : change.terrains()) note_use(*gesture.mutable_terrains(), terrain.id());
  for (const OutlineEntry& sprite : change.sprites()) note_use(*gesture.mutable_sprites(), sprite.id());
}

// A chunk can only be written once the outline has its layer.
template <typename Records, typename Visit>
void outline_first(const Records& records, Visit visit) {
  const std::string outline_key = key_of(OutlineSubject{});
  for (const bool outline : {true, false}) {
    for (const stored::SubjectBytes& record : records) {
      if ((record.subject() == outline_key) == outline) visit(subject_of(record.subject()), record.data());
    }
  }
}

}  // namespace

Draft::Draft(const StoredMap& stored) : revision_(stored.revision) {
  outline_first(stored.states,
                [&](const Subject& subject, std::string_view state) { contents_.write(subject, state); });
  for (const stored::Batch& batch : stored.journal) replay(batch);
}

void Draft::replay(const stored::Batch& batch) {
  outline_first(batch.logs(), [&](const Subject& subject, std::string_view log) {
    for_each_entry(log, [&](const LogEntry& entry) {
      contents_.write(subject, entry.payload);
      journal_.append(subject, entry);
    });
  });
  for (const v1::Gesture& gesture : batch.gestures()) journal_.edit_gesture(gesture.id()) = gesture;
  journal_.take_batch();  // The store has it already.
}

Accepted Draft::apply(const v1::Edit& edit, const Authorship& authorship, PixelSize image_size) {
  switch (edit.action_case()) {
    case v1::Edit::kPaint:
    case v1::Edit::kErase:
    case v1::Edit::kBlock:
      return write_corners(edit, authorship);
    case v1::Edit::kPlace:
    case v1::Edit::kChangeObject:
    case v1::Edit::kRemoveObject:
      return write_object(edit, authorship);
    case v1::Edit::kAddTerrain:
    case v1::Edit::kChangeTerrain:
    case v1::Edit::kAddSprite:
    case v1::Edit::kAddLayer:
    case v1::Edit::kChangeLayer:
    case v1::Edit::kRemoveLayer:
    case v1::Edit::kResize:
      return write_outline(edit, authorship, image_size);
    default:
      throw Refused(v1::Refusal::INVALID,
                    "The edit has no action that this server knows. Give it one, such as \"paint\".");
  }
}

Accepted Draft::write_corners(const v1::Edit& edit, const Authorship& authorship) {
  const CornerWrite resolved = resolve_corners(contents_.map(), edit);

  v1::Gesture& gesture = accept(edit, authorship);
  Accepted accepted{.gesture = gesture.id()};
  note_use(*gesture.mutable_layers(), raw(resolved.layer));
  TerrainId previous = no_terrain;
  for (const Span& span : resolved.footprint) {
    accepted.corners += span.end - span.begin;
    if (std::exchange(previous, span.terrain) != span.terrain)
      note_use(*gesture.mutable_terrains(), raw(span.terrain));
  }
  for_each_chunk(resolved.footprint, [&](ChunkPosition position, Runs runs) {
    write(ChunkSubject{resolved.layer, position}, gesture, runs);
  });
  return accepted;
}

Accepted Draft::write_object(const v1::Edit& edit, const Authorship& authorship) {
  const Map& map = contents_.map();
  Accepted accepted;
  stored::ObjectWrite entry;
  Object object;
  if (edit.has_place()) {
    if (map.scenery.objects().size() >= objects_max) {
      throw Refused(v1::Refusal::TOO_LARGE, "A map holds at most {} objects. Remove some first.",
                    objects_max);
    }
    object = resolve_place(map, edit.place());
    if (edit.place().id() == 0) object.id = accepted.chosen_id = unused_object_id();
    *entry.mutable_place() = to_message(object);
  } else if (edit.has_change_object()) {
    object = resolve_change(map, edit.change_object());
    *entry.mutable_change() = edit.change_object();
  } else {
    object = object_with_id(map, ObjectId{edit.remove_object().id()});
    *entry.mutable_remove() = edit.remove_object();
  }

  v1::Gesture& gesture = accept(edit, authorship);
  accepted.gesture = gesture.id();
  note_use(*gesture.mutable_layers(), raw(object.layer));
  note_use(*gesture.mutable_sprites(), raw(object.sprite));
  write(object.id, gesture, entry.SerializeAsString());
  return accepted;
}

Accepted Draft::write_outline(const v1::Edit& edit, const Authorship& authorship, PixelSize image_size) {
  const stored::OutlineRecord change = resolve_outline(contents_, edit, image_size);

  v1::Gesture& gesture = accept(edit, authorship);
  note_uses(gesture, change);
  write(OutlineSubject{}, gesture, change.SerializeAsString());
  return {.gesture = gesture.id()};
}

// Revisions never repeat, so neither do these. The high bit keeps them clear of ids that people count out.
ObjectId Draft::unused_object_id() const {
  constexpr std::uint64_t stride = std::uint64_t{1} << 48U;
  std::uint64_t id = stride + revision_ + 1;
  while (contents_.map().scenery.find(ObjectId{id})) id += stride;
  return ObjectId{id};
}

v1::Gesture& Draft::accept(const v1::Edit& edit, const Authorship& authorship) {
  ++revision_;
  modified_ms_ = authorship.now;
  const bool starts = authorship.gesture == no_gesture;
  v1::Gesture& gesture = journal_.edit_gesture(starts ? revision_ : authorship.gesture);
  if (starts) {
    gesture.set_id(revision_);
    gesture.set_author(authorship.member);
    gesture.set_run(std::string(authorship.run));
    gesture.set_action(v1::Edit::descriptor()->FindFieldByNumber(edit.action_case())->name());
    gesture.set_started_ms(authorship.now);
  }
  gesture.set_ended_ms(authorship.now);
  gesture.set_edits(gesture.edits() + 1);
  return gesture;
}

void Draft::write(const Subject& subject, const v1::Gesture& gesture, std::string_view payload) {
  contents_.write(subject, payload);
  journal_.append(subject, {revision_, gesture.id(), gesture.author(), EntryKind::write, payload});
}

bool Draft::apply(const Reversal& reversal, MemberId member, UnixMs now) {
  ++revision_;
  modified_ms_ = now;
  for (const v1::Gesture& gesture : reversal.gestures) {
    v1::Gesture& changed = journal_.edit_gesture(gesture.id());
    changed = gesture;
    changed.set_state(reversal.state);
    changed.set_state_revision(revision_);
  }

  const EntryKind mark = reversal.state == v1::Gesture::LIVE ? EntryKind::put_back : EntryKind::left_out;
  bool visible = false;
  for (const auto& [subject, gestures] : reversal.reach) {
    visible = visible || !contents_.same(subject, reversal.rebuilt);
    contents_.take(subject, reversal.rebuilt);
    for (const GestureId gesture : gestures) journal_.append(subject, {revision_, gesture, member, mark});
  }
  return visible;
}

}  // namespace cotile
