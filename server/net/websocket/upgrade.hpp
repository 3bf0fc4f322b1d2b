#pragma once

// The checks on a request to open a WebSocket, and on its hello, independent of the socket and of Beast.

#include <optional>
#include <string>
#include <string_view>

#include "cotile/v1/socket.pb.h"
#include "server/api/api.hpp"
#include "server/net/io.hpp"
#include "server/net/server_context.hpp"
#include "server/net/websocket/node_link.hpp"
#include "server/runtime/open_room.hpp"

namespace cotile::net {

struct UpgradeHeaders {
  api::Request request;
  std::string_view client;  // The client's address.
  std::string_view key;
  std::string_view version;
  std::string_view node_proof;
};

struct NodeAnswer {
  std::string header;
  LinkCipher cipher;
};

struct Upgrade {
  std::string map_name;
  std::string key;
  std::string version;
  std::optional<NodeAnswer> node_answer;  // If the caller is another node.
  std::string client;
  AuthRequest proof;  // Without the token, which comes later, in the hello.
};

// Throws Refused.
Upgrade check_upgrade(const UpgradeHeaders& headers, std::string_view map_name, const ServerContext& context);

// The member who sent a hello, and the room that they asked for.
struct Admission {
  v1::Member member;
  RoomAddress address;
  std::string name;  // It differs from the one in the URL if the map with the hello's id has been renamed.
};

// Authenticates a hello, and checks that the member may see the map. Throws Refused.
Task<Admission> admit(SharedContext context, v1::Hello hello, Upgrade upgrade);

}  // namespace cotile::net
