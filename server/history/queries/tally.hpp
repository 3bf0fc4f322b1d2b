#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "common/map/grid/footprint.hpp"
#include "server/history/queries/history_reader.hpp"

namespace cotile {

// What one gesture wrote, with each thing counted once.
struct Tally {
  struct Scenery {
    std::string label;
    std::string_view verb;  // Such as "Moved".
  };
  std::int64_t corners = 0;
  std::int64_t cells = 0;  // Of cell terrains.
  std::int64_t tiles = 0;
  std::map<ObjectId, Scenery> objects;
  stored::OutlineRecord outline_change;
};

// Reads each log that the gestures wrote to once. `through` is their last revision.
std::map<GestureId, Tally> tally(const HistoryReader& history, const std::set<GestureId>& gestures,
                                 Revision through, const Outline& outline);

}  // namespace cotile
