#pragma once

// Undo, redo and revert are one thing: some gestures are left out or put back, and each subject that they
// wrote to is replayed from its log. The reading happens off the room's thread, as of the last checkpoint,
// while the room goes on taking edits. Those are laid on top afterwards.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cotile/history/contents.hpp"
#include "cotile/history/journal.hpp"
#include "cotile/store/records.hpp"
#include "cotile/v1/access.pb.h"
#include "cotile/v1/edit.pb.h"

namespace cotile {

class Database;

struct Reversal {
  struct Reach {
    std::vector<GestureId> gestures;  // Those that wrote to the subject.
    std::string touched;              // Where, as the payload of a mark.
  };

  std::vector<v1::Gesture> gestures;             // Oldest first.
  v1::Gesture::State state = v1::Gesture::LIVE;  // What they become.

  std::map<Subject, Reach> reach;
  Contents rebuilt;            // Those subjects, and the outline.
  std::set<ObjectId> adopted;  // Objects that someone else has written to since these gestures did.
  std::set<LayerId> vanishing_layers;

  [[nodiscard]] bool includes(GestureId id) const;
};

// The gestures that an undo, a redo or a revert means. Throws Refused if there are none, or they are not
// the member's to take back.
Reversal choose_reversal(Database& database, MapId map, const v1::Member& member, const v1::Edit& edit);

// Fills in the rest. Throws Refused if other work rests on what would go.
void rebuild(Database& database, MapId map, Reversal& reversal);

// True if one of the gestures has grown since it was read, in which case the rebuilding is out of date.
bool update_gestures(Reversal& reversal, const Journal& journal);

// Lays the journal over the rebuilt subjects. Throws Refused if that newer work rests on what would go,
// or if the reversal reaches into a lock that is not the member's.
void catch_up(Reversal& reversal, const Contents& newest, const Journal& journal, MemberId member);

}  // namespace cotile
