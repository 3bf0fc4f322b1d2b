#include "server/net/http/header.hpp"

#include <algorithm>

#include <boost/beast/http/rfc7230.hpp>
#include <boost/url/parse.hpp>

#include "server/editor/serve.hpp"
#include "server/net/address.hpp"

namespace cotile::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr unsigned http_1_1 = 11;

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

// A header may be sent as several lines.
std::string joined(const RequestHeader& header, beast::string_view name, std::string_view separator) {
  std::string values;
  for (auto [line, end] = header.equal_range(name); line != end; ++line) {
    if (!values.empty()) values += separator;
    values += line->value();
  }
  return values;
}

bool is_from_allowed_origin(const RequestHeader& header, const ServerContext& context) {
  const std::string_view origin = header[http::field::origin];
  return !origin.empty() && origin_allowed(origin, header[http::field::host], context.options.origins);
}

}  // namespace

bool has_known_framing(const RequestHeader& header) {
  if (header.count(http::field::transfer_encoding) == 0) return true;
  return header.version() == http_1_1 && beast::iequals(joined(header, "Transfer-Encoding", ","), "chunked");
}

void make_target_relative(RequestHeader& header) {
  const std::string target(header.target());
  if (target.starts_with('/')) return;
  const auto url = boost::urls::parse_absolute_uri(target);
  if (!url || !url->has_authority()) return;
  header.set(http::field::host, url->encoded_host_and_port());
  header.target((url->encoded_path().empty() ? "/" : "") + std::string(url->encoded_target()));
}

std::string client_address(const RequestHeader& header, const std::string& peer,
                           const ServerContext& context) {
  return context.proxies.client_address(peer, joined(header, "X-Forwarded-For", ","));
}

api::Request api_request(const RequestHeader& header, const std::string& client,
                         const ServerContext& context) {
  api::Request request;
  request.method = header.method() == http::verb::head ? "GET" : header.method_string();
  request.target = header.target();
  request.authorization = header[http::field::authorization];
  request.if_none_match = header[http::field::if_none_match];
  request.idempotency_key = header["Idempotency-Key"];
  request.mcp = {
      .version = header["MCP-Protocol-Version"], .method = header["Mcp-Method"], .name = header["Mcp-Name"]};
  request.host = header[http::field::host];
  request.cookies = joined(header, "Cookie", "; ");
  request.origin = header[http::field::origin];
  request.origin_allowed = origin_allowed(request.origin, request.host, context.options.origins);
  request.address_is_throttled = context.failed_sign_ins.is_past_limit(client, Clock::now());
  return request;
}

std::optional<api::Response> preflight_response(const RequestHeader& header, const ServerContext& context) {
  constexpr unsigned status_ok = 200;
  if (header.method() != http::verb::options || !is_from_allowed_origin(header, context)) return std::nullopt;
  return api::Response{.status = status_ok,
                       .content_type = "text/plain",
                       .headers = {{"Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"},
                                   {"Access-Control-Allow-Headers",
                                    "Authorization, Content-Type, Idempotency-Key, If-None-Match, "
                                    "MCP-Protocol-Version, Mcp-Method, Mcp-Name"},
                                   {"Access-Control-Max-Age", "600"}}};
}

void allow_origin(api::Response& response, const RequestHeader& header, const ServerContext& context) {
  if (context.options.origins.empty()) return;
  const auto vary = std::ranges::find(response.headers, "Vary", [](const auto& line) { return line.first; });
  if (vary == response.headers.end()) {
    response.headers.emplace_back("Vary", "Origin");
  } else {
    vary->second += ", Origin";
  }
  if (!is_from_allowed_origin(header, context)) return;
  response.headers.emplace_back("Access-Control-Allow-Origin", header[http::field::origin]);
  response.headers.emplace_back("Access-Control-Expose-Headers", "Content-Disposition, ETag");
}

std::optional<api::Response> editor_file(const RequestHeader& header) {
  if (header.method() != http::verb::get && header.method() != http::verb::head) return std::nullopt;
  return editor::serve({.target = header.target(),
                        .accepts_gzip = accepts_gzip(header[http::field::accept_encoding]),
                        .if_none_match = header[http::field::if_none_match]});
}

}  // namespace cotile::net
