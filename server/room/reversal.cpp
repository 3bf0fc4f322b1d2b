#include "cotile/room/reversal.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_set>

#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/log.hpp"
#include "cotile/room/outline_edits.hpp"
#include "cotile/room/outline_record.hpp"
#include "cotile/store/map_store.hpp"

namespace cotile {
namespace {

// Notes an object as adopted once a live write comes from someone besides the author of its first.
class AdoptionWatch {
 public:
  AdoptionWatch(Reversal& reversal, const Subject& subject)
      : reversal_(reversal), object_(std::get_if<ObjectId>(&subject)) {}

  void see(const LogEntry& entry, bool live) {
    if (object_ == nullptr) return;
    if (!creator_) creator_ = entry.author;
    if (live && entry.author != *creator_) reversal_.adopted.insert(*object_);
  }

 private:
  Reversal& reversal_;
  const ObjectId* object_;
  std::optional<MemberId> creator_;
};

// The log is read twice, marks first, so that only one block of it is in memory at a time.
void replay(Database& database, MapId map, const Subject& subject, Reversal& reversal) {
  const std::string key = key_of(subject);
  const auto for_each_filed_entry = [&](const std::function<void(const LogEntry&)>& visit) {
    read_log(database, map, key, [&](std::string_view block) { for_each_entry(block, visit); });
  };

  std::unordered_set<GestureId> left_out;
  const auto mark = [&](GestureId gesture, bool live) {
    if (live) {
      left_out.erase(gesture);
    } else {
      left_out.insert(gesture);
    }
  };
  for_each_filed_entry([&](const LogEntry& entry) {
    if (entry.kind != EntryKind::write) mark(entry.gesture, entry.kind == EntryKind::put_back);
  });
  if (const auto reached = reversal.reach.find(subject); reached != reversal.reach.end()) {
    for (const GestureId gesture : reached->second) mark(gesture, reversal.state == v1::Gesture::LIVE);
  }

  AdoptionWatch adoption(reversal, subject);
  for_each_filed_entry([&](const LogEntry& entry) {
    if (entry.kind != EntryKind::write) return;
    const bool live = !left_out.contains(entry.gesture);
    adoption.see(entry, live);
    if (live) {
      reversal.rebuilt.write(subject, entry.payload);
    } else {
      reversal.rebuilt.omit(subject, entry.payload);
    }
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

void check_still_supported(const Reversal& reversal, const v1::Gesture& other) {
  if (other.state() != v1::Gesture::LIVE || reversal.includes(other.id())) return;
  if (const auto what = missing_support(other, reversal.rebuilt.outline_record())) {
    throw Refused(
        v1::Refusal::IN_USE,
        "That would take away a {} that later work uses (gesture {}). That work must be taken back first.",
        *what, other.id());
  }
}

bool may_take_support_away(const Reversal& reversal) {
  return reversal.state != v1::Gesture::LIVE && reversal.reach.contains(OutlineSubject{});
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
      reversal.reach[subject_of(key)].push_back(gesture.id());
    }
  }

  // Reached or not, the outline comes first: it has the layers' base terrains.
  replay(database, map, OutlineSubject{}, reversal);
  if (reversal.state == v1::Gesture::LIVE) check_support_for_return(reversal);
  if (may_take_support_away(reversal)) {
    for_each_gesture(database, map,
                     [&](const v1::Gesture& other) { check_still_supported(reversal, other); });
  }

  for (const auto& [subject, gestures] : reversal.reach) {
    if (!std::holds_alternative<OutlineSubject>(subject)) replay(database, map, subject, reversal);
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

void catch_up(Reversal& reversal, const Contents& newest, const Journal& journal) {
  for (const auto& reached : reversal.reach) {
    const Subject& subject = reached.first;
    const auto* object = std::get_if<ObjectId>(&subject);
    for_each_entry(journal.log_of(subject), [&](const LogEntry& entry) {
      reversal.rebuilt.write(subject, entry.payload);
      if (object != nullptr) reversal.adopted.insert(*object);
    });
  }

  if (reversal.state != v1::Gesture::LIVE) check_no_adopted_object_goes(reversal, newest);
  if (reversal.reach.contains(OutlineSubject{})) check_names_differ(reversal.rebuilt.map().outline);
  if (may_take_support_away(reversal)) {
    for (const auto& [id, other] : journal.gestures()) check_still_supported(reversal, other);
  }
}

}  // namespace cotile
