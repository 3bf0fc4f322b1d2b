#pragma once

// The Asio types and helpers of server/net. Nothing outside it includes this, since Asio is slow to compile.

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "server/net/server_context.hpp"

namespace cotile::net {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

// A concrete executor, because Asio's type-erased default costs time in every operation.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<Tcp, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

template <typename Result = void>
using Task = asio::awaitable<Result, Executor>;
// The two ways to co_await an operation: `or_throw` throws its error, and `into(error)` stores it.
inline constexpr asio::use_awaitable_t<Executor> or_throw;

inline auto into(error_code& error) {
  return asio::redirect_error(or_throw, error);
}

// Empty if the client has disconnected.
inline std::string peer_address(const Socket& socket) {
  error_code error;
  const Tcp::endpoint peer = socket.remote_endpoint(error);
  return error ? std::string() : peer.address().to_string();
}

inline void close_quietly(Socket& socket) {
  error_code ignored;
  socket.close(ignored);
}

// Makes closing reset the connection. After a normal close, the kernel would hold all the unread data.
inline void reset_on_close(Socket& socket) {
  error_code ignored;
  socket.set_option(Socket::linger(true, 0), ignored);
}

// Returns a function that any thread may call. It runs `evict` on the client's event loop, if the client
// still exists.
template <typename Client>
std::function<void()> eviction(const Executor& executor, std::weak_ptr<Client> client,
                               void (Client::*evict)()) {
  return [executor, client = std::move(client), evict] {
    asio::post(executor, [client, evict] {
      if (const auto evicted = client.lock()) (*evicted.*evict)();
    });
  };
}

// Runs a task in the background. A broken connection is logged at debug level, and any other exception as an
// error.
void spawn(const Executor& executor, Task<> task);

using WorkerJob = std::function<void(Database& reader)>;

// Runs the job on a worker thread, and passes on what it throws. Keep the job in a named variable: GCC 12 can
// destroy a temporary in a co_await expression twice.
Task<> on_worker(Workers& workers, const WorkerJob& job, JobOwner owner);

// The same for a change to the store. It returns once that is durable, and holds no thread meanwhile.
Task<> on_writer(Writer& writer, const WorkerJob& change);

// Runs a quick query on a worker thread. Throws Refused at once if the database is known to be down.
Task<> query_store(const ServerContext& context, const WorkerJob& job);

}  // namespace cotile::net
