#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/net/io.hpp"
#include "server/net/websocket/messages.hpp"
#include "server/net/websocket/node_link.hpp"

namespace cotile::net {

// A WebSocket's only writer. A broadcast costs mostly system calls, so a frame goes straight from the buffer
// that all viewers share to the kernel. It is queued only if the kernel's buffer is full.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  using Done = std::function<void(error_code)>;

  explicit Outbox(Socket socket);

  [[nodiscard]] Socket& socket() { return socket_; }
  // Null, unless the socket is a link from another node.
  [[nodiscard]] LinkCipher* cipher() { return cipher_.get(); }
  void encrypt_with(LinkCipher cipher) { cipher_ = std::make_unique<LinkCipher>(std::move(cipher)); }

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  [[nodiscard]] bool is_waiting() const { return awaiting_writable_; }
  // Roughly the memory that the queue holds.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // The listener is called whenever a blocked write makes progress, or fails.
  void on_progress(Done listener) { on_progress_ = std::move(listener); }

  void add(const SharedFrame& frame, Encoding encoding);
  // For the handshake and control frames. `done` never runs within this call.
  // Messages that are added after a close frame are dropped.
  void add(std::string bytes, Done done);

  // Frames that are added between cork() and uncork() go out in one write.
  void cork() { corked_ = true; }
  void uncork();

 private:
  struct Piece {
    std::shared_ptr<const std::string> bytes;
    Done done;
  };

  void enqueue(Piece piece);
  void flush();
  void write_queue(error_code& error);
  void await_writable();
  void give_up(error_code error);

  Socket socket_;
  std::unique_ptr<LinkCipher> cipher_;
  bool corked_ = false;
  bool sealed_ = false;
  bool awaiting_writable_ = false;
  std::vector<Piece> queue_;
  std::size_t written_of_first_ = 0;
  std::size_t bytes_ = 0;
  Done on_progress_;
};

}  // namespace cotile::net
