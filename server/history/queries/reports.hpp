#pragma once

// The answers to the HTTP API's questions about a map's history.

#include <cstddef>
#include <span>

#include "cotile/v1/history.pb.h"
#include "server/history/queries/history_reader.hpp"

namespace cotile {

v1::Timeline timeline(const HistoryReader& history, const GestureFilter& filter, std::size_t count_max);

// Who last wrote this corner on each tile layer, and each object over the cell with the same coordinates.
// The objects that were removed from the four cells round the corner follow.
// Throws Refused (OUT_OF_BOUNDS).
v1::Blame blame(const HistoryReader& history, Corner corner);
// Who last wrote the object, or removed it. Throws Refused (NOT_FOUND).
v1::Blame blame(const HistoryReader& history, ObjectId object);

// The live ones, or all if none is.
std::vector<v1::Gesture> live_or_all(std::vector<v1::Gesture> gestures);

v1::Touched touched_by(const HistoryReader& history, std::span<const v1::Gesture> gestures);

}  // namespace cotile
