#pragma once

#include "common/map/outline_delta.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile {

// An OutlineDelta travels in the fields `outline` and `kept` of an Update.
void put_outline_delta(const OutlineDelta& delta, v1::Update& update);
OutlineDelta outline_delta_in(const v1::Update& update);

}  // namespace cotile
