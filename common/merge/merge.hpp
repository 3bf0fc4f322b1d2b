#pragma once

#include "common/map/map.hpp"
#include "common/merge/conflicts.hpp"

namespace cotile {

// `ours`, with what has changed from `base` to `theirs`: by corner, by cell, by field and by property. Where
// a conflict is not settled, ours stays. All three maps have the ids and the art of `ours`.
Map merged(const Map& base, const Map& theirs, Map ours, Conflicts& conflicts);

}  // namespace cotile
