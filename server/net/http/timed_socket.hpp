#pragma once

#include <memory>
#include <stop_token>
#include <utility>

#include "server/metrics/metrics.hpp"
#include "server/net/io.hpp"

namespace cotile::net {

// An HTTP connection's socket with its deadline. While the server waits for the client, it can be evicted.
class TimedSocket : public std::enable_shared_from_this<TimedSocket> {
 public:
  TimedSocket(Socket socket, SharedContext context);

  [[nodiscard]] Socket& socket() { return socket_; }

  // Each of these three replaces the current deadline. A read that times out fails with end of stream.
  void allow_reading(Limit limit);
  void allow_writing();
  void wait_for_server();

  // Whether a read has timed out. The client can still be sent a response.
  [[nodiscard]] bool was_too_slow() const { return too_slow_; }

  // Until stop_watching(), the token is stopped if the client disconnects.
  std::stop_token watch_for_disconnect();
  void stop_watching();
  // Whether the watch has already sent the response's first byte, which the caller must then skip.
  [[nodiscard]] bool take_first_byte_sent() { return std::exchange(first_byte_sent_, false); }

  // Discards input until the client closes. Closing with unread input resets the connection, and the client
  // could lose the response.
  Task<> linger();

 private:
  void allow(Clock::duration time, void (TimedSocket::*otherwise)());
  void probe(const std::stop_source& gone);
  void stop_reading();
  void drop_stalled_reader();
  void hang_up();

  SharedContext context_;
  ConnectionLimiter::Permit permit_{context_->connection_limiter};
  metrics::ScopedCount counted_{metrics::connections};
  Socket socket_;
  Timer deadline_;
  bool too_slow_ = false;
  bool watching_ = false;
  bool first_byte_sent_ = false;
  char peeked_ = 0;
};

}  // namespace cotile::net
