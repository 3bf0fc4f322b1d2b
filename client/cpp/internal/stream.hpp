#pragma once

// Only transport.cpp includes this, since Asio is slow to compile.

#include <chrono>
#include <functional>
#include <optional>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <boost/container/static_vector.hpp>
#include <fmt/core.h>

#include "client/cpp/internal/address.hpp"
#include "common/base/functions.hpp"

namespace cotile::internal {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

// A byte stream to the server, plain or encrypted, with an event loop of its own.
class Stream {
 public:
  using executor_type = asio::io_context::executor_type;

  Stream(Address address, std::chrono::milliseconds silence_max)
      : address_(std::move(address)), silence_max_(silence_max) {}

  [[nodiscard]] const Address& address() const { return address_; }
  asio::io_context& loop() { return loop_; }

  void connect() {
    using asio::ip::tcp;
    tcp::resolver resolver(loop_);
    tcp::resolver::results_type found;
    error_code error = await([&](auto done) {
      resolver.async_resolve(address_.host, address_.port, [&found, done](error_code result, auto endpoints) {
        found = std::move(endpoints);
        done(result);
      });
    });
    if (!error) error = await([&](auto done) { asio::async_connect(socket_, found, done); });
    if (error) {
      throw ConnectionError(fmt::format("Cannot reach {}: {}. Check the URL, and that the server is running.",
                                        address_.url, error.message()));
    }
    socket_.set_option(tcp::no_delay(true));
    if (address_.secure) start_tls();
  }

  // Starts an operation and runs the loop until it completes. It times out only if it makes no progress.
  template <typename Start>
  error_code await(Start start) {
    outcome_.reset();
    start([this](error_code error, auto&&... /*results*/) { outcome_ = error; });
    while (!outcome_) {
      if (loop_.run_one_for(silence_max_) == 0) throw timeout_error();
    }
    return *outcome_;
  }

  [[nodiscard]] ConnectionError timeout_error() const {
    return ConnectionError(fmt::format("{} has not answered for {:g} s. Check the network and the server.",
                                       address_.url, std::chrono::duration<double>(silence_max_).count()));
  }

  void check(error_code error) const {
    if (!error) return;
    throw ConnectionError(fmt::format(
        "The connection to {} broke: {}. Check that the server is running, and whether it is http or https.",
        address_.url, error.message()));
  }

  // The remaining public members are what Beast requires of a stream. Buffers and handlers are converted to
  // one type each, so that the TCP and TLS operations are compiled once.
  executor_type get_executor() { return loop_.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read_some(beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    WriteBuffers list;
    for (const asio::const_buffer buffer : beast::buffers_range_ref(buffers)) {
      if (list.size() < WriteBuffers::static_capacity) list.push_back(buffer);
    }
    write_some(list, copyable(std::forward<Handler>(handler)));
  }

  template <typename Handler>
  friend void async_teardown(beast::role_type role, Stream& stream, Handler&& handler) {
    beast::websocket::async_teardown(role, stream.socket_, std::forward<Handler>(handler));
  }

  friend void beast_close_socket(Stream& stream) { stream.socket_.close(); }

 private:
  using Socket = asio::basic_stream_socket<asio::ip::tcp, executor_type>;

  using WriteBuffers = boost::container::static_vector<asio::const_buffer, 16>;
  using Transferred = std::function<void(error_code, std::size_t)>;

  void read_some(asio::mutable_buffer buffer, Transferred done) {
    if (tls_) return tls_->async_read_some(buffer, std::move(done));
    socket_.async_read_some(buffer, std::move(done));
  }

  void write_some(const WriteBuffers& buffers, Transferred done) {
    if (tls_) return tls_->async_write_some(buffers, std::move(done));
    socket_.async_write_some(buffers, std::move(done));
  }

  void start_tls() {
    asio::ssl::context context(asio::ssl::context::tls_client);  // OpenSSL keeps it alive for the stream.
    context.set_default_verify_paths();
    context.set_verify_mode(asio::ssl::verify_peer);
    SSL* ssl = tls_.emplace(socket_, context).native_handle();

    error_code not_numeric;
    asio::ip::make_address(address_.host, not_numeric);
    if (not_numeric) SSL_set_tlsext_host_name(ssl, address_.host.c_str());
    if (SSL_set1_host(ssl, address_.host.c_str()) != 1) check(asio::error::invalid_argument);

    const error_code error =
        await([&](auto done) { tls_->async_handshake(asio::ssl::stream_base::client, done); });
    if (const auto verdict = SSL_get_verify_result(ssl); verdict != X509_V_OK) {
      throw ConnectionError(
          fmt::format("The certificate of {} is not trusted: {}. Use the host name that it is for; if a "
                      "private authority signed it, set SSL_CERT_FILE to that authority's certificate.",
                      address_.url, X509_verify_cert_error_string(verdict)));
    }
    check(error);
  }

  Address address_;
  std::chrono::milliseconds silence_max_;
  asio::io_context loop_{1};
  asio::executor_work_guard<executor_type> running_{loop_.get_executor()};
  Socket socket_{loop_.get_executor()};
  std::optional<asio::ssl::stream<Socket&>> tls_;
  std::optional<error_code> outcome_;
};

}  // namespace cotile::internal
