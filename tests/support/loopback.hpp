#pragma once

#include <cerrno>
#include <cstdint>
#include <system_error>

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cotile {

inline sockaddr_in loopback(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

inline bool connect_to_port(int socket, std::uint16_t port) {
  const sockaddr_in address = loopback(port);
  return connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

inline std::uint16_t bind_to_free_port(int socket) {
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  if (bind(socket, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
      getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "No loopback port is free");
  }
  return ntohs(address.sin_port);
}

// A loopback port on which nothing listens. It stays bound until this process ends, so the kernel gives it to
// no other test, even while its server restarts. Servers set SO_REUSEADDR too, and can take it.
inline std::uint16_t free_port() {
  const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int enabled = 1;
  setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
  return bind_to_free_port(holder);
}

}  // namespace cotile
