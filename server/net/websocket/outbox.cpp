#include "server/net/websocket/outbox.hpp"

#include <algorithm>
#include <utility>

#include <boost/container/static_vector.hpp>

#include "server/metrics/metrics.hpp"

namespace cotile::net {
namespace {

// The memory that a queued frame takes besides its bytes. Without it, a full outbox could hold half a million
// pongs.
constexpr std::size_t piece_overhead_bytes = 240;
constexpr std::size_t buffers_per_write = 64;
constexpr std::size_t idle_queue_capacity = 2;
constexpr char close_frame_start = '\x88';

std::size_t counted(std::size_t sent_bytes) {
  metrics::bytes_sent.Increment(static_cast<double>(sent_bytes));
  return sent_bytes;
}

}  // namespace

Outbox::Outbox(Socket socket) : socket_(std::move(socket)) {
  socket_.non_blocking(true);
}

void Outbox::add(const SharedFrame& frame, Encoding encoding) {
  if (sealed_) return;
  const std::string& bytes = encoded(*frame, encoding);
  if (cipher_) {
    enqueue({std::make_shared<const std::string>(cipher_->encrypt(bytes))});
    if (!corked_) flush();
    return;
  }
  if (empty() && !corked_) {
    error_code error;  // Ignored here: the next write meets it again.
    const std::size_t written = counted(socket_.send(asio::buffer(bytes), 0, error));
    if (written == bytes.size()) return;
    written_of_first_ = written;
    await_writable();
  }
  enqueue({.bytes = {frame, &bytes}});
}

void Outbox::add(std::string bytes, Done done) {
  // After a protocol error, Beast sends a close frame without telling the connection. No message may follow
  // it.
  if (bytes.starts_with(close_frame_start)) sealed_ = true;
  if (cipher_) bytes = cipher_->encrypt(bytes);
  enqueue({std::make_shared<const std::string>(std::move(bytes)), std::move(done)});
  flush();
}

void Outbox::uncork() {
  corked_ = false;
  flush();
}

void Outbox::enqueue(Piece piece) {
  bytes_ += piece.bytes->size() + piece_overhead_bytes;
  queue_.push_back(std::move(piece));
}

void Outbox::flush() {
  if (awaiting_writable_ || empty()) return;
  error_code error;  // Ignored here: the next write meets it again.
  write_queue(error);
  if (!empty()) await_writable();
}

void Outbox::write_queue(error_code& error) {
  boost::container::static_vector<asio::const_buffer, buffers_per_write> buffers;
  for (std::size_t index = 0; index < std::min(queue_.size(), buffers_per_write); ++index) {
    buffers.push_back(asio::buffer(*queue_[index].bytes) + (index == 0 ? written_of_first_ : 0));
  }
  written_of_first_ += counted(socket_.write_some(buffers, error));

  auto piece = queue_.begin();
  for (; piece != queue_.end() && piece->bytes->size() <= written_of_first_; ++piece) {
    written_of_first_ -= piece->bytes->size();
    bytes_ -= piece->bytes->size() + piece_overhead_bytes;
    if (piece->done) asio::post(socket_.get_executor(), [done = std::move(piece->done)] { done({}); });
  }
  queue_.erase(queue_.begin(), piece);
  if (empty() && queue_.capacity() > idle_queue_capacity) queue_ = std::vector<Piece>();
}

void Outbox::await_writable() {
  awaiting_writable_ = true;
  socket_.async_wait(Socket::wait_write, [self = shared_from_this()](error_code error) {
    self->awaiting_writable_ = false;
    if (!error) self->write_queue(error);
    if (error == asio::error::would_block) error.clear();
    if (error) {
      self->give_up(error);
    } else if (!self->empty()) {
      self->await_writable();
    }
    self->on_progress_(error);
  });
}

void Outbox::give_up(error_code error) {
  bytes_ = written_of_first_ = 0;
  for (const Piece& piece : std::exchange(queue_, {})) {
    if (piece.done) piece.done(error);
  }
}

}  // namespace cotile::net
