#pragma once

// A map's gestures, as of the last checkpoint. Only for_each_gesture() sees those that are folded.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cotile/v1/history.pb.h"
#include "server/store/records.hpp"

namespace cotile {

std::optional<v1::Gesture> find_gesture(Database& database, MapId map, GestureId id);

// The keys of the entities that a gesture wrote to, without duplicates.
std::vector<std::string> read_reach(Database& database, MapId map, GestureId gesture);

// The member's newest live gesture, apart from the skipped ones.
std::optional<v1::Gesture> gesture_to_undo(Database& database, MapId map, MemberId member,
                                           const std::set<GestureId>& skipped);

// Of the gestures that the member has undone since starting their newest one, the one undone last.
std::optional<v1::Gesture> gesture_to_redo(Database& database, MapId map, MemberId member,
                                           const std::set<GestureId>& skipped);

// The gestures of the member's newest revert, or of the revert that they have undone last. Oldest first.
std::vector<v1::Gesture> newest_revert(Database& database, MapId map, MemberId member, bool undone);

// In any state, oldest first.
void for_each_gesture(Database& database, MapId map, const std::function<void(const v1::Gesture&)>& visit,
                      GestureId first = 0, GestureId last = std::numeric_limits<std::int64_t>::max());
std::vector<v1::Gesture> gestures_since(Database& database, MapId map, MemberId author, UnixMs since);
std::vector<v1::Gesture> gestures_of_run(Database& database, MapId map, std::string_view run);

struct GestureFilter {
  std::optional<MemberId> author;
  bool only_runs = false;
  GestureId before = std::numeric_limits<std::int64_t>::max();

  [[nodiscard]] bool admits(const v1::Gesture& gesture) const;
};

// In any state, newest first.
std::vector<v1::Gesture> newest_gestures(Database& database, MapId map, const GestureFilter& filter,
                                         std::size_t count_max);

}  // namespace cotile
