#pragma once

// Decoding and encoding of WebSocket messages, independent of the socket.

#include <string>
#include <string_view>

#include "server/room/session/frame.hpp"
#include "server/room/session/inbound_message.hpp"

namespace cotile::net {

// Throws Refused: MALFORMED, or TOO_LARGE if it would take too much memory.
InboundMessage decode(std::string_view bytes, Encoding encoding);

// Throws Refused unless the message is a Hello with a valid client id.
void check_hello(const v1::ClientMessage& message);

// The bytes of the whole WebSocket frame. They are cached in `frame`, so a broadcast is encoded once.
const std::string& encoded(const Frame& frame, Encoding encoding);

}  // namespace cotile::net
