#pragma once

// Undo, redo and revert are one operation, a reversal: some gestures are left out or put back, and each
// entity that they wrote to is replayed from its log. A reading thread does that as of the last checkpoint,
// while the room goes on taking edits. Those are applied on top afterwards.

#include <cstddef>
#include <set>
#include <vector>

#include "common/edits/entities/contents.hpp"
#include "common/edits/kinds/table.hpp"
#include "common/edits/library/library.hpp"
#include "cotile/v1/access.pb.h"
#include "cotile/v1/edit.pb.h"
#include "server/history/log/pending_state.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/records.hpp"

namespace cotile {

struct Reversal {
  std::vector<v1::Gesture> gestures;             // Oldest first.
  v1::Gesture::State state = v1::Gesture::LIVE;  // What they become.
  bool of_revert = false;                        // It is a revert, or the undo or redo of one.
  bool undoes_revert = false;

  [[nodiscard]] const v1::Gesture* find(GestureId id) const;
  [[nodiscard]] bool includes(GestureId id) const { return find(id) != nullptr; }
};

AssumedState state_after(const Reversal& reversal);

// Some of the entities that a reversal reaches, as they will be.
struct Rebuilt {
  std::vector<LogMarks> logs;
  Contents contents;                     // The entities in `logs`, and the outline.
  std::set<ObjectId> changed_by_others;  // Objects that someone else wrote to after the gestures did.
  std::set<LayerId> vanishing_layers;
  Library library_before;  // These two are for follow_reversal().
  Library library_after;
};

// Of the gestures that the member's revert names, those that it would take out or bring back.
std::vector<v1::Gesture> affected_by(const v1::Revert& revert, MemberId member,
                                     std::vector<v1::Gesture> gestures);

// The gestures that an undo, a redo or a revert means. Throws Refused if there are none, or they are not
// the member's to take back.
Reversal choose_reversal(Database& database, MapId map, const v1::Member& member,
                         const ReversalTarget& target);

// The entities that the gestures wrote to. They are sorted, so the outline comes first.
std::vector<Entity> entities_reached(Database& database, MapId map, const Reversal& reversal);

// Every rebuilding starts with this, since chunks need their layers' base terrains.
Rebuilt rebuild_outline(Database& database, MapId map, const Reversal& reversal);

// Throws Refused if what would come back needs something that the rebuilt outline lacks.
void check_support_for_return(const Reversal& reversal, const Rebuilt& rebuilt);

// Adds one entity, and returns how many log entries that took. Throws Refused if other work uses a layer,
// terrain or sprite that would go.
std::size_t rebuild(Database& database, MapId map, const Reversal& reversal, const Entity& entity,
                    Rebuilt& rebuilt);

// Applies the journal to the rebuilt entities. Throws Refused if that newer work uses something that would
// go, or if the reversal reaches into another member's lock.
void catch_up(const Reversal& reversal, Rebuilt& rebuilt, const Contents& newest, const Journal& journal,
              MemberId member);

}  // namespace cotile
