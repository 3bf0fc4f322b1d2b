#pragma once

// Reading the addresses in flags and headers.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cotile::net {

struct Address {
  std::string host;  // A name or an IP address, without brackets.
  std::uint16_t port = 0;
};

// HOST:PORT, with an IPv6 host in brackets. Throws std::invalid_argument.
Address parse_address(std::string_view text);
std::string to_string(const Address& address);

bool is_every_interface(const Address& listening);

// The address at which this machine reaches the server: loopback if it listens on every interface.
Address reachable(Address listening);

// The NAME in /api/v1/maps/NAME/socket. It is not validated here, so that the error can be sent on the
// socket.
std::optional<std::string> socket_map_name(std::string_view target);
std::string socket_path(std::string_view map_name);

// Whether a page from `origin` may open a socket to `host`. An empty origin, as programs send, is allowed.
bool origin_allowed(std::string_view origin, std::string_view host, std::span<const std::string> further);

}  // namespace cotile::net
