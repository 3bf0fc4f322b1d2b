#pragma once

// What a handler can ask of a map's room. Handlers run on worker threads, which must not wait for a room, so
// the HTTP connection carries these out, as a client of the map's socket.

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "cotile/v1/socket.pb.h"
#include "server/access/authentication.hpp"
#include "server/api/api.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/idempotency_keys.hpp"

namespace cotile::api {

// Who connects to which map. The socket checks the proof again.
struct Visitor {
  MemberId member = 0;
  AuthRequest proof;
  MapId map{};
  std::string map_name;
};

// Edits to apply exactly once. The response is made from how that went.
struct Submission {
  // The Ack has the outcomes of all the edits.
  using Result = std::variant<v1::Ack, v1::Refusal>;

  Visitor visitor;
  v1::ClientMessage edits;  // Numbered from 1.
  std::optional<IdempotencyKey> key;
  std::function<Response(const Result&)> respond;
};

// Shows the member among the people on the map for a while.
struct Appearance {
  Visitor visitor;
  std::optional<v1::Presence> presence;  // Without it, they stay where they were.
};

inline Visitor visitor_of(const Call& call, const MapEntry& map) {
  return {call.member.id(), call.request.proof(), map.id, map.name};
}

}  // namespace cotile::api
