#include "cotile/history/reversal.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "cotile/history/log.hpp"
#include "cotile/history/outline_record.hpp"
#include "cotile/history/replay.hpp"
#include "cotile/history/touch.hpp"
#include "cotile/map/runs.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/gestures.hpp"

namespace cotile {
namespace {

void replay_outline(Database& database, MapId map, Supposition supposition, Contents& rebuilt) {
  for_each_filed_write(database, map, OutlineSubject{}, supposition, [&](const LogEntry& entry, bool live) {
    if (live) {
      rebuilt.write(OutlineSubject{}, entry);
    } else {
      rebuilt.omit(OutlineSubject{}, entry);
    }
  });
}

void replay_chunk(Database& database, MapId map, ChunkSubject chunk, Supposition supposition,
                  Reversal& reversal) {
  Chunk covered(skipped_corner);
  for_each_filed_write(database, map, chunk, supposition, [&](const LogEntry& entry, bool live) {
    if (live) reversal.rebuilt.write(chunk, entry);
    if (!reversal.includes(entry.gesture)) return;
    covered.write(entry.payload);
    read_runs(entry.payload, [](auto...) {}, [&](Override stamped) { covered.set(stamped.cell, no_tile); });
  });
  reversal.reach.at(chunk).touched = covered.encode();
}

void replay_object(Database& database, MapId map, ObjectId id, Supposition supposition, Reversal& reversal) {
  std::optional<MemberId> reversed_author;
  for_each_filed_write(database, map, id, supposition, [&](const LogEntry& entry, bool live) {
    if (reversal.includes(entry.gesture)) reversed_author = entry.author;
    if (!live) return;
    reversal.rebuilt.write(id, entry);
    if (reversed_author.value_or(entry.author) != entry.author) reversal.adopted.insert(id);
  });
}

// An entry whose creation is left out has lost its name too. One that was only removed has not.
template <typename Ids>
bool all_created(const OutlineEntries& entries, const Ids& ids) {
  return std::ranges::all_of(ids, [&](std::uint32_t id) {
    const OutlineEntry* entry = entry_with_id(entries, id);
    return entry != nullptr && entry->has_name() && entry->has_exists();
  });
}

// The kind of thing that the gesture needs and the outline lacks.
std::optional<std::string_view> missing_support(const v1::Gesture& gesture,
                                                const stored::OutlineRecord& outline) {
  if (!all_created(outline.layers(), gesture.layers())) return "layer";
  if (!all_created(outline.terrains(), gesture.terrains())) return "terrain";
  if (!all_created(outline.sprites(), gesture.sprites())) return "sprite";
  return std::nullopt;
}

// As when a removal is redone, after a teammate has painted on the layer that its undo brought back.
bool loses_its_layer(const v1::Gesture& other, const Reversal& reversal) {
  const auto came_after = [&](const v1::Gesture& reversed) {
    return other.author() != reversed.author() && other.last_revision() > reversed.id();
  };
  const auto vanishes = [&](std::uint32_t layer) {
    return reversal.vanishing_layers.contains(LayerId{layer});
  };
  return std::ranges::any_of(other.layers(), vanishes) && std::ranges::any_of(reversal.gestures, came_after);
}

void check_still_supported(const Reversal& reversal, const v1::Gesture& other) {
  if (other.state() != v1::Gesture::LIVE || reversal.includes(other.id())) return;
  const std::optional<std::string_view> what =
      loses_its_layer(other, reversal) ? "layer" : missing_support(other, reversal.rebuilt.outline_record());
  if (!what) return;
  throw Refused(
      v1::Refusal::IN_USE,
      "That would take away a {} that later work uses (gesture {}). That work must be taken back first.",
      *what, other.id());
}

void check_nothing_loses_support(Database& database, MapId map, Reversal& reversal) {
  Contents before;
  replay_outline(database, map, {}, before);
  for (const Layer& layer : before.map().outline.layers) {
    if (reversal.rebuilt.map().outline.find(layer.id) == nullptr) reversal.vanishing_layers.insert(layer.id);
  }
  for_each_gesture(database, map, [&](const v1::Gesture& other) { check_still_supported(reversal, other); });
}

void check_support_for_return(const Reversal& reversal) {
  for (const v1::Gesture& gesture : reversal.gestures) {
    if (const auto what = missing_support(gesture, reversal.rebuilt.outline_record())) {
      throw Refused(v1::Refusal::NOT_FOUND,
                    "That work uses a {} whose creation was taken back. Bring that back first.", *what);
    }
  }
}

void check_no_adopted_object_goes(const Reversal& reversal, const Contents& newest) {
  for (const ObjectId id : reversal.adopted) {
    const auto object = newest.map().scenery.find(id);
    if (!object || reversal.rebuilt.map().scenery.find(id)) continue;
    throw Refused(v1::Refusal::IN_USE,
                  "That would take away object {} at {},{}, which someone else has changed since. "
                  "Remove it, or have them take their change back first.",
                  raw(id), object->x, object->y);
  }
}

}  // namespace

bool Reversal::includes(GestureId id) const {
  return std::ranges::binary_search(gestures, id, {}, &v1::Gesture::id);
}

void rebuild(Database& database, MapId map, Reversal& reversal) {
  for (const v1::Gesture& gesture : reversal.gestures) {
    for (const std::string& key : read_reach(database, map, gesture.id())) {
      reversal.reach[subject_of(key)].gestures.push_back(gesture.id());
    }
  }

  // Reached or not, the outline comes first: it has the layers' base terrains.
  const bool live = reversal.state == v1::Gesture::LIVE;
  const auto outline = reversal.reach.find(OutlineSubject{});
  replay_outline(
      database, map,
      outline == reversal.reach.end() ? Supposition{} : Supposition{outline->second.gestures, live},
      reversal.rebuilt);
  if (live) check_support_for_return(reversal);
  if (outline != reversal.reach.end()) check_nothing_loses_support(database, map, reversal);

  for (const auto& [subject, reach] : reversal.reach) {
    const Supposition supposition{reach.gestures, live};
    if (const auto* chunk = std::get_if<ChunkSubject>(&subject)) {
      replay_chunk(database, map, *chunk, supposition, reversal);
    } else if (const auto* id = std::get_if<ObjectId>(&subject)) {
      replay_object(database, map, *id, supposition, reversal);
    }
  }
}

bool update_gestures(Reversal& reversal, const Journal& journal) {
  bool grown = false;
  for (v1::Gesture& gesture : reversal.gestures) {
    const auto newer = journal.gestures().find(gesture.id());
    if (newer == journal.gestures().end() || newer->second.edits() == gesture.edits()) continue;
    gesture = newer->second;
    grown = true;
  }
  return grown;
}

void catch_up(Reversal& reversal, const Contents& newest, const Journal& journal, MemberId member) {
  const Map& now = newest.map();
  for (auto& [reached, reach] : reversal.reach) {
    const Subject& subject = reached;
    const auto* object = std::get_if<ObjectId>(&subject);
    for_each_entry(journal.log_of(subject), [&](const LogEntry& entry) {
      reversal.rebuilt.write(subject, entry);
      if (object != nullptr) reversal.adopted.insert(*object);
    });
    if (object != nullptr) {
      stored::ObjectWrite mark;
      note_touch(mark, now.scenery.find(*object).get(), reversal.rebuilt.map().scenery.find(*object).get(),
                 now.outline);
      reach.touched = mark.SerializeAsString();
    }
    check_outside_locks(subject, reach.touched, now.outline, member);
  }

  check_no_adopted_object_goes(reversal, newest);
  if (reversal.reach.contains(OutlineSubject{})) {
    check_names_differ(reversal.rebuilt.map().outline);
    check_locks_allow(now.outline, reversal.rebuilt.map().outline, member);
    for (const auto& [id, other] : journal.gestures()) check_still_supported(reversal, other);
  }
}

}  // namespace cotile
