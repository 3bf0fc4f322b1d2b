#pragma once

// The socket's messages, apart from the socket.

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "cotile/room/frame.hpp"
#include "cotile/room/letter.hpp"

namespace cotile::net {

// Throws Refused (MALFORMED).
Letter decode(std::string_view bytes, Encoding encoding);

// Throws Refused unless the message is a Hello with a fit client id.
void check_hello(const v1::ClientMessage& message);

v1::Refusal hello_missing(std::chrono::seconds waited);
v1::Refusal message_too_large(std::size_t bytes_max);

// As a whole WebSocket frame.
const std::string& encoded(const Frame& frame, Encoding encoding);

SharedFrame pong_frame(const v1::Ping& ping);
SharedFrame goodbye_frame(const v1::Refusal& reason);

}  // namespace cotile::net
