#pragma once

#include "cotile/v1/access.pb.h"
#include "server/room/session/frame.hpp"

namespace cotile {

// A connection, as a room sees it. None of these may call back into the room.
class Peer {
 public:
  virtual ~Peer() = default;

  virtual void send(SharedFrame frame) = 0;

  // What is sent between these two may share one write.
  virtual void cork() {}
  virtual void uncork() {}

  // As its Hello says.
  [[nodiscard]] virtual bool reads_deltas() const { return false; }

  // While this is true, the room sends no changes, and notes which chunks it owes instead. The shell calls
  // Room::drained when it becomes false.
  [[nodiscard]] virtual bool congested() const = 0;

  // Room::accepts_input has become true again.
  virtual void resume_input() = 0;

  // The room has already forgotten this peer.
  virtual void dismiss(const v1::Refusal& reason) = 0;
};

}  // namespace cotile
