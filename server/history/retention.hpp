#pragma once

#include <stop_token>

#include "server/store/maps/slices.hpp"

namespace cotile {

// Forgets old history, by replacing the start of each log with its base: the state that those entries lead
// to. It folds the gestures that ended before `cutoff`, stopping at the first that did not, and at the last
// checkpoint. The map's room may stay open: the map does not change, and each write is short. The next call
// finishes whatever a stop or a crash leaves undone.
void fold_history(Database& reader, const WriteToStore& write, MapId map, UnixMs cutoff,
                  const std::stop_token& stop = {});

}  // namespace cotile
