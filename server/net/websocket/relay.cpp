#include "server/net/websocket/relay.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include "server/metrics/metrics.hpp"
#include "server/net/address.hpp"
#include "server/net/limits.hpp"
#include "server/store/digest.hpp"

namespace cotile::net {
namespace {

using namespace std::chrono_literals;

// The kernel accepts a connection however busy the node is. The address of a dead container is just silent,
// and its maps wait this long.
constexpr auto connect_timeout = 500ms;
constexpr auto handshake_timeout = 2s;
constexpr auto retry_delay_min = 5ms;
constexpr auto retry_delay_max = 250ms;
constexpr auto expiry_margin = 2s;

// Most relayed connections are idle, so a buffer is large only while reads fill it.
constexpr std::size_t idle_buffer_bytes = 1'024;
constexpr std::size_t busy_buffer_bytes = 65'536;

// Throws if the other end cannot prove that it is that node.
Task<LinkCipher> node_handshake(Socket& socket, const NodeEntry& owner, const std::string& map_name) {
  const std::string nonce = random_hex(node_nonce_bytes);
  const std::string request = fmt::format(
      "GET {} HTTP/1.1\r\nHost: cotile\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n{}: {}\r\n\r\n",
      socket_path(map_name), nonce, node_proof_header, callers_proof(owner.key, nonce, map_name));
  co_await asio::async_write(socket, asio::buffer(request), or_throw);

  std::string answer;  // The owner sends nothing after this header until it has the hello.
  co_await asio::async_read_until(socket, asio::dynamic_buffer(answer, header_bytes_max), "\r\n\r\n",
                                  or_throw);
  const std::size_t start = answer.find(owners_proof(owner.key, nonce));
  if (start == std::string::npos) throw std::runtime_error("what answers there is not that node");
  co_return LinkCipher(LinkCipher::Side::caller, owner.key,
                       answer.substr(start, answer.find('\r', start) - start));
}

Task<OwnerConnection> connect_to_node(const NodeEntry& owner, const std::string& map_name) {
  const Executor executor = co_await asio::this_coro::executor;
  const Address address = parse_address(owner.address);
  const std::string port = std::to_string(address.port);
  asio::ip::basic_resolver<Tcp, Executor> resolver(executor);
  const auto endpoints = co_await resolver.async_resolve(address.host, port, or_throw);

  const auto socket = std::make_shared<Socket>(executor);
  const auto close_if_expired = [socket](error_code cancelled) {
    if (!cancelled) close_quietly(*socket);
  };
  Timer deadline(executor, connect_timeout);
  deadline.async_wait(close_if_expired);
  co_await asio::async_connect(*socket, endpoints, or_throw);

  deadline.expires_after(handshake_timeout);
  deadline.async_wait(close_if_expired);
  socket->set_option(Tcp::no_delay(true));
  LinkCipher cipher = co_await node_handshake(*socket, owner, map_name);
  co_return OwnerConnection{std::move(*socket), std::move(cipher), owner.id};
}

// The owner disconnects a client that reads nothing, but a relay that is blocked in writing would not notice.
// So the kernel times the write out.
void limit_stalls(Socket& socket, std::chrono::milliseconds time) {
  const auto milliseconds = static_cast<unsigned>(time.count());
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);
}

class Tunnel : public std::enable_shared_from_this<Tunnel> {
 public:
  Tunnel(Socket client, OwnerConnection owner)
      : client_(std::move(client)),
        owner_(std::move(owner.socket)),
        cipher_(std::move(owner.cipher)),
        close_timer_(client_.get_executor()) {}

  static Task<> to_owner(std::shared_ptr<Tunnel> self, std::string transcript) {
    transcript = self->cipher_.encrypt(transcript);
    error_code error;
    co_await asio::async_write(self->owner_, asio::buffer(transcript), into(error));
    transcript.clear();
    transcript.shrink_to_fit();
    co_await self->pump(self->client_, self->owner_);
  }

  Task<> to_client() { return pump(owner_, client_); }

  void hang_up() {
    close_quietly(client_);
    close_quietly(owner_);
  }

 private:
  // Reads again only after writing, so back-pressure passes through in both directions.
  Task<> pump(Socket& from, Socket& to) {
    std::vector<char> buffer(idle_buffer_bytes);
    error_code error;
    while (!error) {
      const std::size_t got = co_await from.async_read_some(asio::buffer(buffer), into(error));
      if (error) break;
      const std::string_view received(buffer.data(), got);
      std::string passed_on;
      if (&to == &owner_) {
        passed_on = cipher_.encrypt(received);
      } else if (!cipher_.decrypt(received, passed_on)) {
        break;
      }
      co_await asio::async_write(to, asio::buffer(passed_on), into(error));
      const std::size_t wanted = got < idle_buffer_bytes ? idle_buffer_bytes : busy_buffer_bytes;
      if (buffer.size() != wanted) buffer = std::vector<char>(wanted);
    }
    // The other direction may still have a goodbye to carry.
    to.shutdown(Socket::shutdown_send, error);
    close_timer_.expires_after(close_timeout);
    close_timer_.async_wait([tunnel = weak_from_this()](error_code cancelled) {
      if (const auto self = tunnel.lock(); self && !cancelled) self->hang_up();
    });
  }

  Socket client_;
  Socket owner_;
  LinkCipher cipher_;
  Timer close_timer_;
};

}  // namespace

Task<std::variant<SharedOwnership, OwnerConnection>> reach_map(SharedContext context, MapId map,
                                                               std::string map_name) {
  Node* node = context->host.node();
  if (node == nullptr) co_return SharedOwnership();

  const Clock::time_point give_up_at = Clock::now() + node->lease_length() + expiry_margin;
  Placement placement;
  const WorkerJob place = [&](Database& reader) {
    // From the second try on, this is the owner that has just failed to answer.
    if (placement.elsewhere) node->report_unreachable(reader, *placement.elsewhere);
    placement = node->place(reader, map);
  };
  Timer pause(co_await asio::this_coro::executor);
  for (auto delay = retry_delay_min;; delay = std::min(2 * delay, retry_delay_max)) {
    const bool last_try = Clock::now() >= give_up_at;
    co_await query_store(*context, place);
    if (!placement.elsewhere) co_return placement.ownership;
    try {
      co_return co_await connect_to_node(*placement.elsewhere, map_name);
    } catch (const std::exception& error) {
      if (last_try) {
        spdlog::error("The node at {} has the map \"{}\", but cannot be reached: {}. Check its --advertise.",
                      placement.elsewhere->address, map_name, error.what());
        throw Refused(v1::Refusal::UNAVAILABLE,
                      "This server cannot reach the one that has the map; its log says why. Connect again.");
      }
    }
    pause.expires_after(delay);
    co_await pause.async_wait(or_throw);
  }
}

Task<> relay(Socket client, std::string transcript, OwnerConnection owner, SharedContext context) {
  const metrics::ScopedCount counted(metrics::relayed_sockets);
  const Executor executor = client.get_executor();
  limit_stalls(client, context->time_limit(Limit::stall_seconds));
  const NodeId node = owner.node;
  const auto tunnel = std::make_shared<Tunnel>(std::move(client), std::move(owner));

  const auto watch = std::make_shared<const Node::Watch>(
      Node::Watch{node, eviction(executor, tunnel->weak_from_this(), &Tunnel::hang_up)});
  context->host.node()->watch(watch);

  spawn(executor, Tunnel::to_owner(tunnel, std::move(transcript)));
  co_await tunnel->to_client();
}

}  // namespace cotile::net
