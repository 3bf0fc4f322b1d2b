#pragma once

// Reading a request's header.

#include <optional>
#include <string>

#include <boost/beast/http/message.hpp>

#include "server/api/api.hpp"
#include "server/net/server_context.hpp"

namespace cotile::net {

using RequestHeader = boost::beast::http::request_header<>;

// Whether Transfer-Encoding is absent or just "chunked". With any other, Beast assumes that there is no body,
// and would read the body as the next request.
bool has_known_framing(const RequestHeader& header);

// A target such as "http://host/path" becomes "/path", and its host takes the place of the Host header.
void make_target_relative(RequestHeader& header);

std::string client_address(const RequestHeader& header, const std::string& peer,
                           const ServerContext& context);

// Converts the header. The caller adds the body.
api::Request api_request(const RequestHeader& header, const std::string& client,
                         const ServerContext& context);

// Nothing if the request is not for one of the editor's files.
std::optional<api::Response> editor_file(const RequestHeader& header);

// CORS for the origins of --allow-origin. Such a page signs in with a token, as cookies are not allowed.
std::optional<api::Response> preflight_response(const RequestHeader& header, const ServerContext& context);
void allow_origin(api::Response& response, const RequestHeader& header, const ServerContext& context);

}  // namespace cotile::net
