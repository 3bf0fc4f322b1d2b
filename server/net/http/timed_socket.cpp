#include "server/net/http/timed_socket.hpp"

#include <utility>
#include <vector>

#include "server/net/limits.hpp"

namespace cotile::net {

TimedSocket::TimedSocket(Socket socket, SharedContext context)
    : context_(std::move(context)), socket_(std::move(socket)), deadline_(socket_.get_executor()) {}

void TimedSocket::allow_reading(Limit limit) {
  allow(context_->time_limit(limit), &TimedSocket::stop_reading);
}

void TimedSocket::allow_writing() {
  allow(context_->time_limit(Limit::stall_seconds), &TimedSocket::drop_stalled_reader);
}

void TimedSocket::wait_for_server() {
  permit_.forbid_eviction();
  deadline_.expires_at(Clock::time_point::max());
}

std::stop_token TimedSocket::watch_for_disconnect() {
  const std::stop_source gone;
  watching_ = true;
  socket_.async_receive(asio::buffer(&peeked_, 1), Socket::message_peek,
                        [self = shared_from_this(), gone](error_code error, std::size_t /*got*/) {
                          if (error == asio::error::eof) return self->probe(gone);
                          if (error) gone.request_stop();
                        });
  return gone.get_token();
}

// A client that has stopped sending may have disconnected, or may be waiting for its response. Only the first
// kind resets the connection when sent data, so send the byte that every response starts with.
void TimedSocket::probe(const std::stop_source& gone) {
  if (!watching_) return;
  constexpr char first_byte = 'H';
  error_code error;
  socket_.non_blocking(true, error);
  first_byte_sent_ = socket_.send(asio::buffer(&first_byte, 1), 0, error) == 1;
  socket_.async_wait(Socket::wait_error, [gone](error_code /*or cancelled*/) { gone.request_stop(); });
}

void TimedSocket::stop_watching() {
  watching_ = false;
  error_code ignored;
  socket_.cancel(ignored);
}

Task<> TimedSocket::linger() {
  constexpr std::size_t discarded_bytes_at_once = 65'536;
  error_code error;
  socket_.shutdown(Socket::shutdown_send, error);
  allow(close_timeout, &TimedSocket::hang_up);
  std::vector<char> discarded(discarded_bytes_at_once);
  while (!error) co_await socket_.async_read_some(asio::buffer(discarded), into(error));
}

void TimedSocket::allow(Clock::duration time, void (TimedSocket::*otherwise)()) {
  permit_.allow_eviction(eviction(socket_.get_executor(), weak_from_this(), &TimedSocket::hang_up));
  deadline_.expires_after(time);
  deadline_.async_wait([link = weak_from_this(), otherwise](error_code cancelled) {
    const auto self = link.lock();
    if (!cancelled && self && self->deadline_.expiry() <= Clock::now()) (*self.*otherwise)();
  });
}

void TimedSocket::stop_reading() {
  too_slow_ = true;
  error_code ignored;
  socket_.shutdown(Socket::shutdown_receive, ignored);
  allow(close_timeout, &TimedSocket::hang_up);
}

void TimedSocket::drop_stalled_reader() {
  count_refusal(Limit::stall_seconds);
  reset_on_close(socket_);
  hang_up();
}

void TimedSocket::hang_up() {
  close_quietly(socket_);
}

}  // namespace cotile::net
