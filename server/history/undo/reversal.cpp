#include "server/history/undo/reversal.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/entities/log.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/wire/refused.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {
namespace {

void cover(Chunk& covered, Runs runs) {
  covered.write(runs);
  read_runs(runs, [](auto...) {}, [&](Override stamped) { covered.set(stamped.cell, no_tile); });
}

bool all_created(const OutlineEntries& entries, const google::protobuf::RepeatedField<std::uint32_t>& ids) {
  return std::ranges::all_of(ids, [&](std::uint32_t id) { return is_created(entries, id); });
}

// A gesture's support is the layers, terrains and sprites that it uses. This names the kind that the outline
// lacks, if any.
std::optional<std::string_view> missing_support(const v1::Gesture& gesture,
                                                const stored::OutlineRecord& outline) {
  if (!all_created(outline.layers(), gesture.layers())) return "layer";
  if (!all_created(outline.terrains(), gesture.terrains())) return "terrain";
  if (!all_created(outline.sprites(), gesture.sprites())) return "sprite";
  return std::nullopt;
}

// Whether the reversal removes a layer that a teammate's later gesture uses, as redoing a layer's removal
// can.
bool loses_its_layer(const v1::Gesture& other, const Reversal& reversal, const Rebuilt& rebuilt) {
  const auto came_after = [&](const v1::Gesture& reversed) {
    return other.author() != reversed.author() && other.last_revision() > reversed.id();
  };
  const auto vanishes = [&](std::uint32_t layer) {
    return rebuilt.vanishing_layers.contains(LayerId{layer});
  };
  return std::ranges::any_of(other.layers(), vanishes) && std::ranges::any_of(reversal.gestures, came_after);
}

void check_still_supported(const v1::Gesture& other, const Reversal& reversal, const Rebuilt& rebuilt) {
  if (other.state() != v1::Gesture::LIVE || reversal.includes(other.id())) return;
  const std::optional<std::string_view> what =
      loses_its_layer(other, reversal, rebuilt) ? "layer"
                                                : missing_support(other, rebuilt.contents.outline_record());
  if (!what) return;
  throw Refused(
      v1::Refusal::IN_USE,
      "That would take away a {} that later work uses (gesture {}). That work must be taken back first.",
      *what, other.id())
      .or_plainly(fmt::format("That would take away a {} that has been used since.", *what));
}

void check_terrains_not_reused(const Reversal& reversal, const stored::OutlineRecord& outline) {
  if (reversal.state != v1::Gesture::LIVE) return;
  for (const v1::Gesture& gesture : reversal.gestures) {
    for (const std::uint32_t id : gesture.terrains()) {
      check_terrain_not_reused(outline, id, gesture.last_revision(), "That work");
    }
  }
}

// Whether the change names a layer, terrain or sprite that has been created in `before` and not in `after`.
bool names_lost_entry(const stored::OutlineRecord& change, const stored::OutlineRecord& before,
                      const stored::OutlineRecord& after) {
  const auto any_lost = [](const OutlineEntries& named, const OutlineEntries& had,
                           const OutlineEntries& has) {
    return std::ranges::any_of(named, [&](const OutlineEntry& entry) {
      return is_created(had, entry.id()) && !is_created(has, entry.id());
    });
  };
  return any_lost(change.layers(), before.layers(), after.layers()) ||
         any_lost(change.terrains(), before.terrains(), after.terrains()) ||
         any_lost(change.sprites(), before.sprites(), after.sprites());
}

// The first revision at which other work can have used what the reversal takes away. Nothing if it takes
// nothing away, as when it undoes a renaming or a resize.
std::optional<Revision> first_possible_use(Database& database, MapId map, const Reversal& reversal,
                                           const Contents& before, const Rebuilt& rebuilt) {
  std::optional<Revision> first;
  if (!rebuilt.vanishing_layers.empty()) first = reversal.gestures.front().id();
  for_each_stored_write(database, map, OutlineEntity{}, {}, [&](const LogEntry& entry, bool /*live*/) {
    if (first && *first <= entry.revision) return;
    const auto change = parse_record<stored::OutlineRecord>(entry.payload);
    if (names_lost_entry(change, before.outline_record(), rebuilt.contents.outline_record()))
      first = entry.revision;
  });
  return first;
}

// Visits, oldest first, each gesture that has written at this revision or later. Those that began earlier and
// were still open have no index in the store, so they are found in the logs.
void for_each_gesture_since(Database& database, MapId map, Revision since,
                            const std::function<void(const v1::Gesture&)>& visit) {
  // Folding deletes older gestures, so nearly all that are left came later.
  if (since <= folded_through(database, map)) return for_each_gesture(database, map, visit);

  std::set<GestureId> begun_earlier;
  const auto note_writer = [&](const LogEntry& entry) {
    if (entry.is_write() && entry.revision >= since && entry.gesture < since)
      begun_earlier.insert(entry.gesture);
  };
  for (const std::string& key : entities_logged_after(database, map, since - 1)) {
    read_log(database, map, key, [&](std::string_view block) { for_each_entry(block, note_writer); }, since);
  }
  for (const GestureId id : begun_earlier) for_each_gesture(database, map, visit, id, id);
  for_each_gesture(database, map, visit, since);
}

void check_nothing_loses_support(Database& database, MapId map, const Reversal& reversal, Rebuilt& rebuilt) {
  Contents before;
  replay_stored_log(database, map, OutlineEntity{}, before);
  for (const Layer& layer : before.map().outline.layers) {
    if (rebuilt.contents.map().outline.find(layer.id) == nullptr) rebuilt.vanishing_layers.insert(layer.id);
  }
  if (const std::optional<Revision> since = first_possible_use(database, map, reversal, before, rebuilt)) {
    for_each_gesture_since(database, map, *since, [&](const v1::Gesture& other) {
      check_still_supported(other, reversal, rebuilt);
    });
  }
}

void check_no_changed_object_goes(const Rebuilt& rebuilt, const Contents& newest) {
  for (const ObjectId id : rebuilt.changed_by_others) {
    const auto object = newest.map().scenery.find(id);
    if (!object || rebuilt.contents.map().scenery.find(id)) continue;
    throw Refused(v1::Refusal::IN_USE,
                  "That would take away object {} at {},{}, which someone else has changed since. "
                  "Remove it, or have them take their change back first.",
                  raw(id), object->x, object->y)
        .or_plainly(fmt::format("That would take away the {}, which someone else has changed since.",
                                label_of(*object, newest.map().outline)));
  }
}

template <typename Value>
void sort_and_deduplicate(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

AssumedState state_after(const Reversal& reversal) {
  return {reversal.gestures, reversal.state == v1::Gesture::LIVE};
}

const v1::Gesture* Reversal::find(GestureId id) const {
  const auto found = std::ranges::lower_bound(gestures, id, {}, &v1::Gesture::id);
  return found != gestures.end() && found->id() == id ? &*found : nullptr;
}

std::vector<Entity> entities_reached(Database& database, MapId map, const Reversal& reversal) {
  std::vector<Entity> entities;
  for (const v1::Gesture& gesture : reversal.gestures) {
    for (const std::string& key : read_reach(database, map, gesture.id())) entities.push_back(entity_of(key));
  }
  sort_and_deduplicate(entities);
  return entities;
}

Rebuilt rebuild_outline(Database& database, MapId map, const Reversal& reversal) {
  Rebuilt rebuilt;
  replay_stored_log(database, map, OutlineEntity{}, rebuilt.contents, state_after(reversal));
  return rebuilt;
}

void check_support_for_return(const Reversal& reversal, const Rebuilt& rebuilt) {
  if (reversal.state != v1::Gesture::LIVE) return;
  check_terrains_not_reused(reversal, rebuilt.contents.outline_record());
  for (const v1::Gesture& gesture : reversal.gestures) {
    if (const auto what = missing_support(gesture, rebuilt.contents.outline_record())) {
      throw Refused(v1::Refusal::NOT_FOUND,
                    "That work uses a {} whose creation was taken back. Bring that back first.", *what);
    }
  }
}

std::size_t rebuild(Database& database, MapId map, const Reversal& reversal, const Entity& entity,
                    Rebuilt& rebuilt) {
  const bool is_outline = std::holds_alternative<OutlineEntity>(entity);
  const bool is_chunk = std::holds_alternative<ChunkEntity>(entity);
  const auto* object = std::get_if<ObjectId>(&entity);
  if (is_outline) check_nothing_loses_support(database, map, reversal, rebuilt);

  LogMarks marks{.entity = entity};
  Chunk covered(skipped_corner);
  std::optional<MemberId> reversed_author;
  std::size_t entries = 0;
  for_each_stored_write(database, map, entity, state_after(reversal), [&](const LogEntry& entry, bool live) {
    ++entries;
    if (reversal.includes(entry.gesture)) {
      if (marks.gestures.empty() || marks.gestures.back() != entry.gesture)
        marks.gestures.push_back(entry.gesture);
      if (is_chunk) cover(covered, entry.payload);
      reversed_author = entry.author;
    }
    if (!live || is_outline) return;
    rebuilt.contents.write(entity, entry);
    if (object != nullptr && reversed_author.value_or(entry.author) != entry.author)
      rebuilt.changed_by_others.insert(*object);
  });
  sort_and_deduplicate(marks.gestures);
  if (is_chunk) marks.touched = covered.encode();
  rebuilt.logs.push_back(std::move(marks));
  return entries;
}

void catch_up(const Reversal& reversal, Rebuilt& rebuilt, const Contents& newest, const Journal& journal,
              MemberId member) {
  const Map& now = newest.map();
  const Map& then = rebuilt.contents.map();
  bool reaches_outline = false;
  for (LogMarks& marks : rebuilt.logs) {
    const auto* object = std::get_if<ObjectId>(&marks.entity);
    for_each_entry(journal.log_of(marks.entity), [&](const LogEntry& entry) {
      rebuilt.contents.write(marks.entity, entry);
      if (object != nullptr) rebuilt.changed_by_others.insert(*object);
    });
    if (object != nullptr) {
      marks.touched =
          object_payload({}, now.scenery.find(*object).get(), then.scenery.find(*object).get(), now.outline);
    }
    check_outside_locks(marks.entity, marks.touched, now.outline, member);
    reaches_outline = reaches_outline || std::holds_alternative<OutlineEntity>(marks.entity);
  }

  check_no_changed_object_goes(rebuilt, newest);
  if (!reaches_outline) return;
  check_terrains_not_reused(reversal, newest.outline_record());
  check_outline_change(now.outline, then.outline, member);
  for (const auto& [id, other] : journal.gestures()) check_still_supported(other, reversal, rebuilt);
}

}  // namespace cotile
