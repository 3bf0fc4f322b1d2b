#include "cotile/net/http_link.hpp"

#include <utility>
#include <vector>

#include "cotile/net/limits.hpp"

namespace cotile::net {

HttpLink::HttpLink(Socket socket, SharedSite site)
    : site_(std::move(site)), socket_(std::move(socket)), deadline_(socket_.get_executor()) {}

void HttpLink::allow_reading(Limit limit) {
  allow(site_->time_limit(limit), &HttpLink::stop_reading);
}

void HttpLink::allow_writing() {
  allow(site_->time_limit(Limit::stall_seconds), &HttpLink::drop_non_reader);
}

void HttpLink::wait_for_server() {
  pass_.leave_line();
  deadline_.expires_at(Clock::time_point::max());
}

std::stop_token HttpLink::start_listening() {
  const std::stop_source gone;
  socket_.async_receive(asio::buffer(&peeked_, 1), Socket::message_peek,
                        [self = shared_from_this(), gone](error_code error, std::size_t /*got*/) {
                          if (error) gone.request_stop();
                        });
  return gone.get_token();
}

void HttpLink::stop_listening() {
  error_code ignored;
  socket_.cancel(ignored);
}

Task<> HttpLink::linger() {
  constexpr std::size_t discarded_bytes_at_once = 65'536;
  error_code error;
  socket_.shutdown(Socket::shutdown_send, error);
  allow(farewell_time_max, &HttpLink::hang_up);
  std::vector<char> discarded(discarded_bytes_at_once);
  while (!error) co_await socket_.async_read_some(asio::buffer(discarded), into(error));
}

void HttpLink::allow(Clock::duration time, void (HttpLink::*otherwise)()) {
  pass_.join_line(eviction(socket_.get_executor(), weak_from_this(), &HttpLink::hang_up));
  deadline_.expires_after(time);
  deadline_.async_wait([link = weak_from_this(), otherwise](error_code withdrawn) {
    const auto self = link.lock();
    if (!withdrawn && self && self->deadline_.expiry() <= Clock::now()) (*self.*otherwise)();
  });
}

void HttpLink::stop_reading() {
  too_slow_ = true;
  error_code ignored;
  socket_.shutdown(Socket::shutdown_receive, ignored);
  allow(farewell_time_max, &HttpLink::hang_up);
}

void HttpLink::drop_non_reader() {
  tally::add_refusal(Limit::stall_seconds);
  reset_on_close(socket_);
  hang_up();
}

void HttpLink::hang_up() {
  error_code ignored;
  socket_.close(ignored);
}

}  // namespace cotile::net
