#pragma once

#include "common/map/map.hpp"
#include "cotile/v1/review.pb.h"

namespace cotile {

// Both maps must have their ids and tile numbers from one outline, as a map and its versions do.
v1::Difference compare(const Map& before, const Map& after);

}  // namespace cotile
