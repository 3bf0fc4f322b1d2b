// One client's HTTP requests, until it leaves or turns into a WebSocket.

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <sstream>
#include <utility>
#include <variant>
#include <vector>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <spdlog/spdlog.h>

#include "cotile/api/api.hpp"
#include "cotile/api/spool.hpp"
#include "cotile/editor/serve.hpp"
#include "cotile/net/limits.hpp"
#include "cotile/net/session.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/catalog.hpp"

namespace cotile::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

using Parser = http::request_parser<http::string_body>;

constexpr std::size_t buffer_bytes_max =
    65'536;  // Also bounds chunk headers and trailers, which Beast does not.

api::Response refuse(const Refused& refused) {
  return api::refusal_response(refused.refusal());
}

// Anything else that goes wrong in reading means that the client has gone.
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

api::Response failed(const std::exception& error) {
  spdlog::error("A request failed: {}", error.what());
  return refuse({v1::Refusal::UNAVAILABLE, "The server failed; its log says why. Try again."});
}

bool accepts_gzip(std::string_view accept_encoding) {
  // A weight of zero declines a coding.
  const auto declines = [](const auto& parameter) {
    return beast::iequals(parameter.first, "q") &&
           parameter.second.find_first_not_of("0.") == beast::string_view::npos;
  };
  const http::ext_list codings(accept_encoding);
  return std::any_of(codings.begin(), codings.end(), [&](const auto& coding) {
    return beast::iequals(coding.first, "gzip") &&
           std::none_of(coding.second.begin(), coding.second.end(), declines);
  });
}

std::optional<api::Response> editor_file(const Parser::value_type& request) {
  if (request.method() != http::verb::get && request.method() != http::verb::head) return std::nullopt;
  return editor::serve({.target = request.target(),
                        .accepts_gzip = accepts_gzip(request[http::field::accept_encoding]),
                        .if_none_match = request[http::field::if_none_match]});
}

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Socket socket, SharedSite site)
      : site_(std::move(site)), socket_(std::move(socket)), deadline_(socket_.get_executor()) {}

  static Task<> run(std::shared_ptr<HttpSession> self) {
    self->socket_.set_option(Tcp::no_delay(true));
    for (bool more = true; more;) more = co_await self->serve_request();
    if (self->socket_.is_open()) co_await self->linger();
  }

 private:
  // False if the connection carries no further request.
  Task<bool> serve_request() {
    Parser parser;
    parser.header_limit(header_bytes_max);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // The API judges the stated length.
    error_code error;
    allow(site_->options.handshake_time);
    co_await http::async_read_header(socket_, buffer_, parser, into(error));
    if (error && !is_malformed(error)) co_return false;

    const Unfinished::Mark mark(site_->host.unfinished());
    std::optional<api::Response> response;
    if (error) {
      response = unreadable(error);
    } else if (const auto map_name = socket_map_name(parser.get().target())) {
      response = co_await upgrade(parser.get(), *map_name);
    } else {
      response = co_await answer(parser);
    }
    if (!response) co_return false;

    const bool keep_alive = parser.is_done() && parser.keep_alive();
    co_await write(std::move(*response), keep_alive, parser.get().method() == http::verb::head);
    co_return keep_alive;
  }

  // Hands the socket on, or gives the refusal.
  Task<std::optional<api::Response>> upgrade(const Parser::value_type& request, std::string_view map_name) {
    if (!beast::websocket::is_upgrade(request)) {
      co_return refuse(
          {v1::Refusal::MALFORMED,
           "This address is a WebSocket. If a proxy is in front, have it pass on the headers Upgrade and "
           "Connection."});
    }
    if (!origin_allowed(request[http::field::origin], request[http::field::host], site_->options.origins)) {
      co_return refuse(
          {v1::Refusal::FORBIDDEN,
           "Pages from this origin may not open sockets here. Start the server with --allow-origin, or "
           "have the proxy pass on the header Host."});
    }
    // The map's id chooses the thread, as its name can change. Only after a hello is a client told that there
    // is no such map.
    auto find = [&](Database& reader) { return find_map(reader, map_name).value_or(MapEntry()).id; };
    deadline_.cancel();
    const MapId map = co_await on_worker(site_->host.request_workers(), find);

    std::ostringstream header;
    header << request.base();
    serve_websocket(std::move(socket_), std::move(header).str(), std::string(map_name),
                    site_->host.rooms_for(map), site_);
    co_return std::nullopt;
  }

  Task<api::Response> answer(Parser& parser) {
    const Parser::value_type& message = parser.get();
    if (message.target() == "/healthz") co_return api::Response{.content_type = "text/plain", .body = "ok\n"};
    if (auto file = editor_file(message)) co_return std::move(*file);

    api::Request request;
    request.method = message.method() == http::verb::head ? "GET" : message.method_string();
    request.target = message.target();
    request.authorization = message[http::field::authorization];
    request.if_none_match = message[http::field::if_none_match];
    try {
      if (!parser.is_done()) {
        std::optional<api::Response> refusal = co_await read_body(parser, request);
        if (refusal) co_return std::move(*refusal);
      }
      auto handle = [&](Database& reader) { return handle_request(request, reader); };
      deadline_.cancel();
      co_return co_await on_worker(site_->host.request_workers(), handle);
    } catch (const boost::system::system_error&) {
      throw;
    } catch (const std::exception& error) {
      co_return failed(error);
    }
  }

  // On a worker's thread.
  api::Response handle_request(const api::Request& request, Database& reader) const {
    Host& host = site_->host;
    api::Services services{
        .reader = reader,
        .write = [&host](const auto& change) { host.writer().write(change); },
        .close_map = [&host](MapId map) { host.close_deleted(map); },
        .announce_name = [&host](MapId map) { host.announce_name(map); },
        .dismiss_member = [&host](MemberId member) { host.dismiss_revoked(member); },
        .back_up = [&host](const std::filesystem::path& copy) { host.back_up(copy); },
        .thumbnails = site_->thumbnails,
        .now = now_ms(),
    };
    return api::handle(request, services);
  }

  // Reads the body into the request, or gives the refusal. Nothing is read from someone who may not send it.
  Task<std::optional<api::Response>> read_body(Parser& parser, api::Request& request) {
    std::optional<std::uint64_t> length;
    if (parser.content_length()) length = *parser.content_length();
    auto admit = [&](Database& reader) { return api::admit(request, length, reader); };
    deadline_.cancel();
    auto verdict = co_await on_worker(site_->host.request_workers(), admit);
    if (auto* refusal = std::get_if<api::Response>(&verdict)) co_return std::move(*refusal);

    const std::uint64_t bytes_max = std::get<api::Admitted>(verdict).body_bytes_max;
    parser.body_limit(bytes_max);
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
      allow(transfer_stall_max);
      co_await asio::async_write(socket_, asio::buffer(go_on), or_throw);
    }
    buffer_.reserve(buffer_bytes_max);  // Beast reads no more at a time than the buffer has room for.
    while (!parser.is_done()) {
      error_code error;
      allow(transfer_stall_max);
      co_await http::async_read_some(socket_, buffer_, parser, into(error));
      if (error == http::error::body_limit) co_return api::body_too_large(bytes_max);
      if (error) co_return unreadable(error);
    }
    request.body = std::move(parser.get().body());
    co_return std::nullopt;
  }

  Task<> write(api::Response answer, bool keep_alive, bool header_only) {
    http::response<http::string_body> response;
    response.result(answer.status);
    response.set(http::field::content_type, answer.content_type);
    for (const auto& [name, value] : answer.headers) response.set(name, value);
    response.set("X-Content-Type-Options", "nosniff");
    response.keep_alive(keep_alive);
    const std::uint64_t length = answer.spool ? answer.spool->size() : answer.body.size();
    if (answer.status != editor::status_not_modified) response.content_length(length);
    if (!header_only) response.body() = std::move(answer.body);

    http::response_serializer<http::string_body> serializer(response);
    while (!serializer.is_done()) {
      allow(transfer_stall_max);
      co_await http::async_write_some(socket_, serializer, or_throw);
    }
    if (answer.spool && !header_only) co_await write_spool(*answer.spool);
  }

  Task<> write_spool(api::Spool& spool) {
    std::vector<char> buffer(buffer_bytes_max);
    for (auto part = spool.read(buffer); !part.empty(); part = spool.read(buffer)) {
      allow(transfer_stall_max);
      co_await asio::async_write(socket_, asio::buffer(part.data(), part.size()), or_throw);
    }
  }

  // Closing on unread input resets the connection, which can cost the client the refusal that it was sent.
  Task<> linger() {
    error_code error;
    socket_.shutdown(Socket::shutdown_send, error);
    allow(farewell_time_max);
    buffer_.clear();
    while (!error) co_await socket_.async_read_some(buffer_.prepare(buffer_bytes_max), into(error));
  }

  // Closes the socket unless this is called again in time.
  void allow(Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([session = weak_from_this()](error_code withdrawn) {
      const auto self = session.lock();
      if (!withdrawn && self && self->deadline_.expiry() <= Clock::now()) self->socket_.close();
    });
  }

  SharedSite site_;
  Socket socket_;
  Timer deadline_;
  beast::flat_buffer buffer_{buffer_bytes_max};
};

}  // namespace

void serve_http(Socket socket, SharedSite site) {
  const Executor executor = socket.get_executor();
  spawn(executor, HttpSession::run(std::make_shared<HttpSession>(std::move(socket), std::move(site))));
}

}  // namespace cotile::net
