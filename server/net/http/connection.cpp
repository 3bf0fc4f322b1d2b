#include "server/net/http/connection.hpp"

#include <array>
#include <ctime>
#include <exception>
#include <limits>
#include <memory>
#include <optional>
#include <sstream>
#include <utility>
#include <variant>
#include <vector>

#include <boost/beast/core/buffers_suffix.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/base/utc.hpp"
#include "common/wire/refused.hpp"
#include "server/api/routes/router.hpp"
#include "server/api/spool.hpp"
#include "server/editor/serve.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/address.hpp"
#include "server/net/http/header.hpp"
#include "server/net/http/responses.hpp"
#include "server/net/http/timed_socket.hpp"
#include "server/net/limits.hpp"
#include "server/net/minimum_rate.hpp"
#include "server/net/visits/appearances.hpp"
#include "server/net/visits/submissions.hpp"
#include "server/net/websocket/connection.hpp"
#include "server/net/websocket/node_link.hpp"
#include "server/runtime/memory.hpp"
#include "server/store/maps/catalog.hpp"

namespace cotile::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

// Like string_body, but it leaves reserving memory to read_body().
struct RequestBody : http::string_body {
  struct reader : http::string_body::reader {  // NOLINT(readability-identifier-naming): Beast's name.
    using http::string_body::reader::reader;
    static void init(const boost::optional<std::uint64_t>& /*length*/, error_code& error) { error = {}; }
  };
};
using Parser = http::request_parser<RequestBody>;

// A request that takes this long may have read a whole map, and freed much memory.
constexpr std::chrono::milliseconds long_request{100};

// Also limits the size of chunk headers and trailers, which Beast does not.
constexpr std::size_t buffer_bytes_max = 65'536;

// Any other error in reading means that the client has disconnected.
bool is_malformed(const error_code& error) {
  return error.category() == make_error_code(http::error::bad_method).category() &&
         error != http::error::end_of_stream && error != http::error::partial_message;
}

api::Response unreadable(const error_code& error) {
  if (error == http::error::header_limit) {
    return refuse({v1::Refusal::TOO_LARGE, "The header is over the limit of {} bytes. Send fewer cookies.",
                   header_bytes_max});
  }
  return refuse({v1::Refusal::MALFORMED,
                 "The request is not plain HTTP ({}). For https, put a TLS proxy in front.",
                 error.message()});
}

class HttpSession {
 public:
  HttpSession(Socket socket, SharedContext context)
      : context_(std::move(context)),
        client_socket_(std::make_shared<TimedSocket>(std::move(socket), context_)),
        socket_(client_socket_->socket()) {}

  static Task<> run(std::unique_ptr<HttpSession> self) {
    self->socket_.set_option(Tcp::no_delay(true));
    try {
      for (bool more = true; more;) more = co_await self->serve_request();
    } catch (const std::exception&) {
      self->release_temporary_file();
      throw;
    }
    if (self->socket_.is_open()) co_await self->client_socket_->linger();
  }

 private:
  // Returns whether the connection stays open for another request.
  Task<bool> serve_request() {
    Parser parser;
    parser.header_limit(header_bytes_max);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // The route's own limit is checked later.
    error_code error;
    client_socket_->allow_reading(Limit::handshake_seconds);
    while (!error && !parser.is_header_done())
      co_await http::async_read_some(socket_, buffer_, parser, into(error));
    const bool cut_short = client_socket_->was_too_slow() && parser.got_some();
    if (error && !cut_short && !is_malformed(error)) co_return false;

    const WaitGroup::Mark mark(context_->host.wait_group());
    client_address_ = client_address(parser.get(), peer_address(socket_), *context_);
    const bool is_framed = has_known_framing(parser.get());
    std::optional<api::Response> response;
    if (cut_short) {
      response = timed_out(handshake_missed(context_->host.limits(), "whole header"));
    } else if (error) {
      response = unreadable(error);
    } else if (!is_framed) {
      response = refuse({v1::Refusal::MALFORMED,
                         "This server cannot read that Transfer-Encoding. Send the body as it is, or chunked "
                         "with HTTP/1.1."});
    } else {
      response = co_await respond(parser);
    }
    if (!response) co_return false;
    client_socket_->stop_watching();

    bool keep_alive = is_framed && parser.is_done() && parser.keep_alive() && !client_socket_->was_too_slow();
    if (const std::optional<v1::Refusal> failure = response->failed_sign_in) {
      if (auto throttled = too_many_failures(*failure, client_address_, *context_)) {
        response = std::move(throttled);
        keep_alive = false;
      }
    }
    allow_origin(*response, parser.get(), *context_);
    co_await write(std::move(*response), keep_alive, parser.get().method() == http::verb::head);
    request_slot_.reset();
    answer_memory_.reset();
    release_temporary_file();
    co_return keep_alive;
  }

  // Returns nothing if the connection has become a WebSocket.
  Task<std::optional<api::Response>> respond(Parser& parser) {
    try {
      make_target_relative(parser.get());
      const auto map_name = socket_map_name(parser.get().target());
      if (!map_name) co_return co_await answer(parser);
      co_await upgrade(parser.get(), *map_name);
      co_return std::nullopt;
    } catch (const Refused& refused) {
      co_return refuse(refused);
    } catch (const boost::system::system_error&) {
      throw;
    } catch (const std::exception& error) {
      co_return failed(error);
    }
  }

  Task<> upgrade(const Parser::value_type& request, std::string_view map_name) {
    if (!beast::websocket::is_upgrade(request)) {
      throw Refused(
          v1::Refusal::MALFORMED,
          "This address is a WebSocket. If a proxy is in front, have it pass on the headers Upgrade and "
          "Connection.");
    }
    Upgrade checked = check_upgrade({.request = api_request(request, client_address_, *context_),
                                     .client = client_address_,
                                     .key = request[http::field::sec_websocket_key],
                                     .version = request[http::field::sec_websocket_version],
                                     .node_proof = request[node_proof_header]},
                                    map_name, *context_);
    const MapId map = co_await id_of(map_name);
    serve_websocket(std::move(socket_), std::move(checked), context_->host.rooms_for(map), context_);
  }

  // The map's id decides which event loop gets the socket. Errors are ignored here, and reported after the
  // hello: only members may learn of them, and a browser cannot read the response to a failed upgrade.
  Task<MapId> id_of(std::string_view map_name) {
    MapId map{};
    const WorkerJob find = [&](Database& reader) {
      map = find_map(reader, map_name).value_or(MapEntry()).id;
    };
    client_socket_->wait_for_server();
    try {
      co_await query_store(*context_, find);
    } catch (const Refused&) {
      co_return MapId{};
    }
    co_return map;
  }

  Task<api::Response> answer(Parser& parser) {
    const Parser::value_type& message = parser.get();
    if (auto probed = health_response(message.target(), *context_)) co_return std::move(*probed);
    if (auto preflight = preflight_response(message, *context_)) co_return std::move(*preflight);
    if (auto file = editor_file(message)) co_return std::move(*file);

    api::Request request = api_request(message, client_address_, *context_);
    // The header is checked first, so that a refused request costs neither memory for its body nor a slot.
    std::variant<api::Admitted, api::Response> verdict;
    const WorkerJob admit = [&](Database& reader) {
      verdict = api::admit(request, parser.content_length().value_or(0), reader, context_->host.limits());
    };
    client_socket_->wait_for_server();
    co_await query_store(*context_, admit);
    if (auto* refusal = std::get_if<api::Response>(&verdict)) co_return std::move(*refusal);
    const auto admitted = std::get<api::Admitted>(verdict);

    // A heavy request takes its slot before its large body is read. A light one takes it after, or anonymous
    // clients could block all sign-ins by never sending a body.
    const bool heavy = admitted.work == api::Work::heavy;
    if (heavy) request_slot_.emplace(context_->heavy_requests, admitted.member).grow_to(1);
    Budget::Reservation body_memory(context_->incoming_bytes, admitted.member);
    const std::uint64_t body_bytes = parser.content_length().value_or(admitted.body_bytes_max);
    if (!heavy && body_bytes > small_message_bytes)
      body_memory.grow_to(static_cast<std::int64_t>(body_bytes));
    std::optional<api::Response> refusal = co_await read_body(parser, admitted, request);
    if (refusal) co_return std::move(*refusal);
    if (!heavy) request_slot_.emplace(context_->light_requests, admitted.member).grow_to(1);

    api::Response response;
    const WorkerJob handle = [&](Database& reader) {
      const Clock::time_point start = Clock::now();
      response = api_response(request, reader, *context_);
      // Freeing a large body takes too long for the event loop.
      if (heavy) std::string().swap(request.body);
      if (Clock::now() - start >= long_request) release_free_memory();
    };
    client_socket_->wait_for_server();
    request.abandoned = client_socket_->watch_for_disconnect();
    Workers& workers = heavy ? context_->host.heavy_workers() : context_->host.request_workers();
    co_await on_worker(workers, handle, admitted.member);
    if (response.appearance)
      show_appearance(context_, socket_.get_executor(), *response.appearance, client_address_);
    if (const auto submission = std::move(response.submission)) {
      const api::Submission::Result result = co_await submit(context_, *submission, client_address_);
      const WorkerJob finish = [&](Database&) { response = submission->respond(result); };
      co_await on_worker(context_->host.request_workers(), finish, admitted.member);
    }
    if (response.body.size() > small_message_bytes) {
      answer_memory_.emplace(context_->outgoing_bytes, admitted.member).grow_to(std::ssize(response.body));
    }
    co_return response;
  }

  // Reads the body into the request. Returns the response to send if that fails.
  Task<std::optional<api::Response>> read_body(Parser& parser, api::Admitted admitted,
                                               api::Request& request) {
    if (parser.is_done()) co_return std::nullopt;
    const Limits& limits = context_->host.limits();
    parser.body_limit(admitted.body_bytes_max);
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      co_await send("HTTP/1.1 100 Continue\r\n\r\n");
    }
    buffer_.reserve(buffer_bytes_max);  // Beast reads no more at a time than the buffer has room for.
    std::string& body = parser.get().body();
    const bool may_spool = admitted.body == api::Body::archive;
    if (!may_spool) body.reserve(parser.content_length().value_or(0));
    std::shared_ptr<api::SpoolFile> file;
    client_socket_->allow_reading(Limit::stall_seconds);
    for (MinimumRate rate; !parser.is_done();) {
      error_code error;
      const std::size_t got = co_await http::async_read_some(socket_, buffer_, parser, into(error));
      if (client_socket_->was_too_slow()) co_return timed_out(stalled(limits));
      if (rate.add(got)) client_socket_->allow_reading(Limit::stall_seconds);
      if (error == http::error::body_limit) co_return api::body_too_large(admitted.body, limits);
      if (error) co_return unreadable(error);
      if (may_spool && !file && body.size() > api::spool_memory_bytes) {
        file = std::make_shared<api::SpoolFile>();
        hold_temporary_file(file);
      }
      if (!file) continue;
      file->append(body);
      body.clear();
    }
    request.body = std::move(body);
    request.body_file = std::move(file);
    co_return std::nullopt;
  }

  // A temporary file takes a descriptor, as a connection does.
  void hold_temporary_file(std::shared_ptr<void> file) {
    release_temporary_file();
    temporary_file_ = std::move(file);
    context_->connection_limiter.make_room();
    temporary_file_permit_.emplace(context_->connection_limiter);
  }

  // A worker closes it, since deleting a large file takes too long for the event loop.
  void release_temporary_file() {
    if (!temporary_file_) return;
    context_->host.request_workers().run([file = std::move(temporary_file_)](Database& /*reader*/) {});
    temporary_file_permit_.reset();
  }

  Task<> write(api::Response answer, bool keep_alive, bool header_only) {
    api::Spool* const spool = answer.spool.get();
    if (spool != nullptr) hold_temporary_file(std::move(answer.spool));
    http::response<http::empty_body> response;
    response.result(answer.status);
    response.set(http::field::content_type, answer.content_type);
    for (const auto& [name, value] : answer.headers) response.set(name, value);
    response.set("X-Content-Type-Options", "nosniff");
    response.set(http::field::date, format_utc("%a, %d %b %Y %T GMT"));
    response.keep_alive(keep_alive);
    const std::uint64_t length = spool != nullptr ? spool->size() : answer.body.size();
    if (answer.status != api::status_not_modified) response.content_length(length);
    const std::string header = (std::ostringstream() << response.base()).str();

    const std::size_t already_sent = client_socket_->take_first_byte_sent() ? 1 : 0;
    if (header_only) answer.body.clear();
    co_await send(std::string_view(header).substr(already_sent), answer.body);
    if (spool == nullptr || header_only) co_return;
    std::vector<char> buffer(buffer_bytes_max);
    for (auto part = spool->read(buffer); !part.empty(); part = spool->read(buffer)) {
      co_await send(std::string_view(part.data(), part.size()));
    }
  }

  // The deadline starts again whenever the client has read something.
  Task<> send(std::string_view first, std::string_view second = {}) {
    using Buffers = std::array<asio::const_buffer, 2>;
    beast::buffers_suffix<Buffers> rest(Buffers{asio::buffer(first), asio::buffer(second)});
    while (asio::buffer_size(rest) > 0) {
      client_socket_->allow_writing();
      const std::size_t sent = co_await socket_.async_write_some(rest, or_throw);
      metrics::bytes_sent.Increment(static_cast<double>(sent));
      rest.consume(sent);
    }
  }

  SharedContext context_;
  std::shared_ptr<TimedSocket> client_socket_;
  Socket& socket_;
  beast::flat_buffer buffer_{buffer_bytes_max};
  std::string client_address_;
  // These are held until the response has been written.
  std::optional<Budget::Reservation> request_slot_;
  std::optional<Budget::Reservation> answer_memory_;
  std::shared_ptr<void> temporary_file_;
  std::optional<ConnectionLimiter::Permit> temporary_file_permit_;
};

}  // namespace

void serve_http(Socket socket, SharedContext context) {
  const Executor executor = socket.get_executor();
  spawn(executor, HttpSession::run(std::make_unique<HttpSession>(std::move(socket), std::move(context))));
}

}  // namespace cotile::net
