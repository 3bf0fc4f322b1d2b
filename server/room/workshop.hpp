#pragma once

#include "cotile/history/draft.hpp"
#include "cotile/room/inquiries.hpp"
#include "cotile/room/ledgers.hpp"
#include "cotile/room/limits.hpp"
#include "cotile/room/seats.hpp"

namespace cotile {

// The parts of a room that deciding an edit works on.
struct Workshop {
  MapId map;
  RoomLimits limits;
  const UnixMs& now;
  Draft& draft;
  Ledgers& ledgers;
  Seats& seats;
  Inquiries& inquiries;
};

}  // namespace cotile
