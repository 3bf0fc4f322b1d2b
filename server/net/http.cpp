// One client's HTTP requests, until it leaves or turns into a WebSocket.

#include <algorithm>
#include <limits>
#include <optional>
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

#include "cotile/api/api.hpp"
#include "cotile/api/spool.hpp"
#include "cotile/editor/serve.hpp"
#include "cotile/meter/tally.hpp"
#include "cotile/net/answers.hpp"
#include "cotile/net/headway.hpp"
#include "cotile/net/limits.hpp"
#include "cotile/net/session.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/catalog.hpp"

namespace cotile::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

using Parser = http::request_parser<http::string_body>;

// Also bounds chunk headers and trailers, which Beast does not.
constexpr std::size_t buffer_bytes_max = 65'536;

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

// Only what Beast needs to answer it. It has room for 1,536 bytes, and a site's cookies can be more.
std::string handshake_of(const Parser::value_type& request) {
  std::string text = "GET / HTTP/1.1\r\nHost: cotile\r\nConnection: upgrade\r\nUpgrade: websocket\r\n";
  for (const http::field name : {http::field::sec_websocket_key, http::field::sec_websocket_version}) {
    text +=
        fmt::format("{}: {}\r\n", std::string_view(http::to_string(name)), std::string_view(request[name]));
  }
  return text + "\r\n";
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
    allow_reading(Limit::handshake_seconds);
    co_await http::async_read_header(socket_, buffer_, parser, into(error));
    const bool cut_short = too_slow_ && parser.got_some();
    if (error && !cut_short && !is_malformed(error)) co_return false;

    const Unfinished::Mark mark(site_->host.unfinished());
    std::optional<api::Response> response;
    if (cut_short) {
      response = timed_out(handshake_missed(site_->host.limits(), "whole header"));
    } else if (error) {
      response = unreadable(error);
    } else if (const auto map_name = socket_map_name(parser.get().target())) {
      response = co_await upgrade(parser.get(), *map_name);
    } else {
      response = co_await answer(parser);
    }
    if (!response) co_return false;

    bool keep_alive = parser.is_done() && parser.keep_alive() && !too_slow_;
    if (const std::optional<v1::Refusal> failure = response->failed_sign_in) {
      if (auto sterner = too_many_failures(*failure, peer_address(socket_), *site_)) {
        response = std::move(sterner);
        keep_alive = false;
      }
    }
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
    const MapId map = co_await work_on(find);

    serve_websocket(std::move(socket_), handshake_of(request), std::string(map_name),
                    site_->host.rooms_for(map), site_);
    co_return std::nullopt;
  }

  Task<api::Response> answer(Parser& parser) {
    const Parser::value_type& message = parser.get();
    if (auto probed = probe_answer(message.target(), *site_)) co_return std::move(*probed);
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
      auto handle = [&](Database& reader) { return api_answer(request, reader, *site_); };
      co_return co_await work_on(handle);
    } catch (const boost::system::system_error&) {
      throw;
    } catch (const std::exception& error) {
      co_return failed(error);
    }
  }

  // Reads the body into the request, or gives the refusal. Nothing is read from someone who may not send it.
  Task<std::optional<api::Response>> read_body(Parser& parser, api::Request& request) {
    std::optional<std::uint64_t> length;
    if (parser.content_length()) length = *parser.content_length();
    const Limits& limits = site_->host.limits();
    auto admit = [&](Database& reader) { return api::admit(request, length, reader, limits); };
    auto verdict = co_await work_on(admit);
    if (auto* refusal = std::get_if<api::Response>(&verdict)) co_return std::move(*refusal);

    const auto admitted = std::get<api::Admitted>(verdict);
    parser.body_limit(admitted.body_bytes_max);
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
      allow_writing();
      co_await asio::async_write(socket_, asio::buffer(go_on), or_throw);
    }
    buffer_.reserve(buffer_bytes_max);  // Beast reads no more at a time than the buffer has room for.
    allow_reading(Limit::stall_seconds);
    for (Headway headway; !parser.is_done();) {
      error_code error;
      const std::size_t got = co_await http::async_read_some(socket_, buffer_, parser, into(error));
      if (too_slow_) co_return timed_out(stalled(limits));
      if (headway.add(got)) allow_reading(Limit::stall_seconds);
      if (error == http::error::body_limit) co_return api::body_too_large(admitted.body, limits);
      if (error) co_return unreadable(error);
    }
    request.body = std::move(parser.get().body());
    co_return std::nullopt;
  }

  Task<> write(api::Response answer, bool keep_alive, bool header_only) {
    std::optional<Door::Pass> spool_pass;
    if (answer.spool) {
      site_->door.make_room();
      spool_pass.emplace(site_->door);
    }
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
      allow_writing();
      const std::size_t sent = co_await http::async_write_some(socket_, serializer, or_throw);
      tally::add(tally::Count::bytes_sent, static_cast<std::int64_t>(sent));
    }
    if (answer.spool && !header_only) co_await write_spool(*answer.spool);
  }

  Task<> write_spool(api::Spool& spool) {
    std::vector<char> buffer(buffer_bytes_max);
    for (auto part = spool.read(buffer); !part.empty(); part = spool.read(buffer)) {
      allow_writing();
      co_await asio::async_write(socket_, asio::buffer(part.data(), part.size()), or_throw);
      tally::add(tally::Count::bytes_sent, std::ssize(part));
    }
  }

  // Closing on unread input resets the connection, which can cost the client the refusal that it was sent.
  Task<> linger() {
    error_code error;
    socket_.shutdown(Socket::shutdown_send, error);
    allow(farewell_time_max, &HttpSession::hang_up);
    buffer_.clear();
    while (!error) co_await socket_.async_read_some(buffer_.prepare(buffer_bytes_max), into(error));
  }

  // Does `otherwise` unless this is called again in time. Whoever keeps the server waiting can be evicted.
  void allow(Clock::duration time, void (HttpSession::*otherwise)()) {
    pass_.join_line(eviction(socket_.get_executor(), weak_from_this(), &HttpSession::hang_up));
    deadline_.expires_after(time);
    deadline_.async_wait([session = weak_from_this(), otherwise](error_code withdrawn) {
      const auto self = session.lock();
      if (!withdrawn && self && self->deadline_.expiry() <= Clock::now()) (*self.*otherwise)();
    });
  }

  void allow_reading(Limit limit) { allow(site_->time_limit(limit), &HttpSession::stop_reading); }
  void allow_writing() { allow(site_->time_limit(Limit::stall_seconds), &HttpSession::drop_non_reader); }

  // Now it is the client that waits.
  template <typename Job>
  Task<std::invoke_result_t<Job&, Database&>> work_on(Job& job) {
    pass_.leave_line();
    deadline_.expires_at(Clock::time_point::max());
    return on_worker(site_->host.request_workers(), job);
  }

  // The read under way meets the end of the stream, and the client can still be told why.
  void stop_reading() {
    too_slow_ = true;
    error_code ignored;
    socket_.shutdown(Socket::shutdown_receive, ignored);
    allow(farewell_time_max, &HttpSession::hang_up);
  }

  void drop_non_reader() {
    tally::add_refusal(Limit::stall_seconds);
    reset_on_close(socket_);
    hang_up();
  }

  void hang_up() {
    error_code ignored;
    socket_.close(ignored);
  }

  SharedSite site_;
  Door::Pass pass_{site_->door};
  tally::Present counted_{tally::Count::connections};
  Socket socket_;
  Timer deadline_;
  beast::flat_buffer buffer_{buffer_bytes_max};
  bool too_slow_ = false;
};

}  // namespace

void serve_http(Socket socket, SharedSite site) {
  const Executor executor = socket.get_executor();
  spawn(executor, HttpSession::run(std::make_shared<HttpSession>(std::move(socket), std::move(site))));
}

}  // namespace cotile::net
