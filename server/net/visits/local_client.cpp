#include "server/net/visits/local_client.hpp"

#include <array>
#include <system_error>
#include <utility>

#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <sys/socket.h>

#include "server/net/websocket/connection.hpp"

namespace cotile::net {
namespace {

// Reads the local client's upgrade request, and passes the socket on as an HTTP connection would.
Task<> serve_local_client(Socket socket, Upgrade upgrade, MapId map, SharedContext context) {
  namespace http = boost::beast::http;
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  while (!parser.is_header_done()) co_await http::async_read_some(socket, buffer, parser, or_throw);
  upgrade.key = parser.get()[http::field::sec_websocket_key];
  upgrade.version = parser.get()[http::field::sec_websocket_version];
  serve_websocket(std::move(socket), std::move(upgrade), context->host.rooms_for(map), context);
}

}  // namespace

LocalClient::LocalClient(SharedContext context, const Executor& executor)
    : context_(std::move(context)), permit_(context_->connection_limiter), socket_(executor) {
  socket_.binary(true);
  socket_.read_message_max(0);
}

Task<v1::Welcome> LocalClient::connect(const api::Visitor& visitor, const std::string& client_id,
                                       const std::string& address) {
  context_->connection_limiter.make_room();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "Cannot make a pair of sockets");
  // Both ends pass for TCP sockets, since a connection needs nothing of TCP but a stream.
  const Executor executor = socket_.get_executor();
  socket_.next_layer().assign(Tcp::v4(), ends[0]);
  Upgrade upgrade{.map_name = visitor.map_name, .client = address, .proof = visitor.proof};
  spawn(executor,
        serve_local_client(Socket(executor, Tcp::v4(), ends[1]), std::move(upgrade), visitor.map, context_));
  co_await socket_.async_handshake("cotile", "/", or_throw);

  v1::ClientMessage hello;
  hello.mutable_hello()->set_token(visitor.proof.token);
  hello.mutable_hello()->set_client(client_id);
  co_await send(hello);
  v1::ServerMessage first = co_await receive();
  co_return std::move(*first.mutable_welcome());
}

Task<> LocalClient::send(const v1::ClientMessage& message) {
  const std::string bytes = message.SerializeAsString();
  co_await socket_.async_write(asio::buffer(bytes), or_throw);
}

Task<v1::ServerMessage> LocalClient::receive() {
  boost::beast::flat_buffer buffer;
  co_await socket_.async_read(buffer, or_throw);
  v1::ServerMessage message;
  if (!message.ParseFromArray(buffer.data().data(), static_cast<int>(buffer.size())))
    throw std::runtime_error("A room sent a message that cannot be read");
  if (message.has_goodbye()) throw Refused(message.goodbye());
  co_return message;
}

}  // namespace cotile::net
