#pragma once

#include <string>

#include "cotile/host/open_room.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile::net {

// Who has said hello, and to which room.
struct Admission {
  v1::Member member;
  RoomAddress address;
};

// Reads the store. Throws Refused.
Admission admit(Database& database, const v1::Hello& hello, const std::string& map_name);

}  // namespace cotile::net
