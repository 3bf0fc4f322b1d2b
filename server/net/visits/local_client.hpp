#pragma once

#include <string>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/api/visits.hpp"
#include "server/net/io.hpp"

namespace cotile::net {

// A client of a map's socket inside this process. The server treats it like any other, so the same rights and
// limits apply, and it is relayed to the node that owns the map.
//
// Its operations throw Refused for a goodbye, and system_error if the connection breaks.
class LocalClient {
 public:
  LocalClient(SharedContext context, const Executor& executor);

  // `address` is that of the HTTP client for whom it acts.
  Task<v1::Welcome> connect(const api::Visitor& visitor, const std::string& client_id,
                            const std::string& address);
  Task<> send(const v1::ClientMessage& message);
  Task<v1::ServerMessage> receive();
  void close() { close_quietly(socket_.next_layer()); }

 private:
  SharedContext context_;
  ConnectionLimiter::Permit permit_;
  boost::beast::websocket::stream<Socket, /*deflateSupported=*/false> socket_;
};

}  // namespace cotile::net
