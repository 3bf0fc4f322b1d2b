#pragma once

#include <cstddef>

#include "server/history/log/pending_state.hpp"
#include "server/limits/limits.hpp"
#include "server/room/context/history_queries.hpp"
#include "server/room/session/client_sequence.hpp"
#include "server/room/session/client_session.hpp"

namespace cotile {

struct RoomLimits {
  // How much of a long edit is done at a time, in chunks or objects. One with a long log counts for more. It
  // also sizes the pieces of a checkpoint that is spread over several commits.
  std::size_t part_size = 128;
  Limits server;
  bool can_save = true;  // False while the disk is full. Nothing is committed then.
};

// The state that a room's parts share.
struct RoomContext {
  MapId map;
  RoomLimits limits;
  const UnixMs& now;
  PendingState& pending;
  ClientSequences& sequences;
  ClientSessions& sessions;
  HistoryQueries& queries;
};

}  // namespace cotile
