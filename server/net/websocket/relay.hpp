#pragma once

// Relays a client to the node that owns its map. The owner gets the client's bytes unchanged, from the hello
// on, and checks the token itself. So the relay decodes nothing, and grants no rights.

#include <string>
#include <variant>

#include "server/net/io.hpp"
#include "server/net/websocket/node_link.hpp"

namespace cotile::net {

// A WebSocket to a map's owner, just after the handshake.
struct OwnerConnection {
  Socket socket;
  LinkCipher cipher;
  NodeId node{};
};

// Returns either this node's ownership of the map, or a connection to its owner. If the owner does not
// answer, it retries until that node is found dead, or its lease has had time to expire. Throws Refused.
Task<std::variant<SharedOwnership, OwnerConnection>> reach_map(SharedContext context, MapId map,
                                                               std::string map_name);

// A browser's session cookie is in no message, so the relay sends it ahead of the client's bytes, padded with
// spaces to this length. The relay has already checked the page's origin.
inline constexpr std::size_t relayed_session_bytes = 64;

// Copies bytes both ways, starting with `transcript`, until either end disconnects or the owner loses its
// lease.
Task<> relay(Socket client, std::string transcript, OwnerConnection owner, SharedContext context);

}  // namespace cotile::net
