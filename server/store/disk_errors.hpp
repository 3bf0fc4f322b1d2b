#pragma once

// The two failures of a disk that concern the whole server. Their messages are written for its clients.

#include "cotile/proto/refused.hpp"

namespace cotile {

class DiskError : public Refused {
 protected:
  explicit DiskError(const char* message) : Refused(v1::Refusal::UNAVAILABLE, "{}", message) {}
};

// A write was refused. Nothing that was committed is in doubt, and it is safe to try again.
class DiskFull : public DiskError {
 public:
  DiskFull()
      : DiskError(
            "The server's disk is full, or refuses writes. Maps can still be read, and saving resumes when "
            "its operator has made room.") {}
};

// The system may have dropped what it could not write, and would let a second sync succeed. So the connection
// throws this from then on. Opening the store afresh, once all its connections have closed, is safe.
class SyncFailed : public DiskError {
 public:
  SyncFailed()
      : DiskError(
            "The server's disk has failed to confirm a write, so the server is stopping. Connect again when "
            "it is back.") {}
};

}  // namespace cotile
