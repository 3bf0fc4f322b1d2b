#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/stream_traits.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include "common/base/functions.hpp"
#include "server/net/limits.hpp"
#include "server/net/websocket/outbox.hpp"

namespace cotile::net {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

// The stream under Beast's WebSocket. Reads go to the socket. Writes (the handshake and control frames) are
// queued in the outbox, so that they never land in the middle of a message.
struct BeastStream {
  using executor_type = Executor;
  // The rarer operations take this in place of a handler, so that each is compiled once.
  using Transferred = std::function<void(error_code, std::size_t)>;

  [[nodiscard]] Executor get_executor() const { return outbox->socket().get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (outbox->cipher() != nullptr) {
      return read_and_decrypt(beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
    }
    if (!transcript) return outbox->socket().async_read_some(buffers, std::forward<Handler>(handler));
    read_and_record(beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write(beast::buffers_to_string(buffers), copyable(std::forward<Handler>(handler)));
  }

  template <typename Handler>
  friend void async_teardown(beast::role_type role, BeastStream& stream, Handler&& handler) {
    websocket::async_teardown(role, stream.outbox->socket(),
                              Outbox::Done(copyable(std::forward<Handler>(handler))));
  }

  friend void beast_close_socket(BeastStream& stream) { beast::close_socket(stream.outbox->socket()); }

  std::shared_ptr<Outbox> outbox;
  // While this is set, every byte read is appended to it, so that a relay can pass the bytes on.
  std::shared_ptr<std::string> transcript;

  std::string decrypted;  // What has arrived from another node, and has not been read yet.

 private:
  void read_and_decrypt(asio::mutable_buffer buffer, Transferred done) {
    if (!decrypted.empty() || buffer.size() == 0) {
      const std::size_t size = asio::buffer_copy(buffer, asio::buffer(decrypted));
      decrypted.erase(0, size);
      if (decrypted.empty()) decrypted.shrink_to_fit();
      return asio::post(get_executor(), [done = std::move(done), size] { done({}, size); });
    }
    // The reader's own buffer holds the encrypted bytes meanwhile.
    outbox->socket().async_read_some(
        buffer, [this, buffer, done = std::move(done)](error_code error, std::size_t got) {
          if (error) return done(error, 0);
          const std::string_view received(static_cast<const char*>(buffer.data()), got);
          if (!outbox->cipher()->decrypt(received, decrypted))
            return done(asio::error::connection_aborted, 0);
          read_and_decrypt(buffer, done);
        });
  }

  void read_and_record(asio::mutable_buffer buffer, Transferred done) const {
    outbox->socket().async_read_some(
        buffer, [buffer, record = transcript, done = std::move(done)](error_code error, std::size_t got) {
          record->append(static_cast<const char*>(buffer.data()), got);
          done(record->size() > transcript_bytes_max ? asio::error::message_size : error, got);
        });
  }

  void write(std::string bytes, Transferred done) const {
    const std::size_t size = bytes.size();
    outbox->add(std::move(bytes),
                [size, done = std::move(done)](error_code error) { done(error, error ? 0 : size); });
  }
};

}  // namespace cotile::net
