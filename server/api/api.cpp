#include "server/api/api.hpp"

#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/string_view.hpp>

#include "common/wire/json.hpp"
#include "server/api/session_cookie.hpp"

namespace cotile::api {
namespace {

unsigned status_of(v1::Refusal::Code code) {
  switch (code) {
    case v1::Refusal::UNAUTHENTICATED:
      return 401;
    case v1::Refusal::FORBIDDEN:
      return 403;
    case v1::Refusal::NOT_FOUND:
      return 404;
    case v1::Refusal::ALREADY_EXISTS:
    case v1::Refusal::NOTHING_TO_DO:
    case v1::Refusal::IN_USE:
    case v1::Refusal::LOCKED:
    case v1::Refusal::CHANGED:
      return 409;
    case v1::Refusal::TOO_LARGE:
      return 413;
    case v1::Refusal::UNAVAILABLE:
      return 503;
    default:
      return 400;
  }
}

std::string_view bearer_token(std::string_view authorization) {
  constexpr std::string_view scheme = "Bearer";
  if (authorization.empty()) return {};
  const std::string_view first_word = authorization.substr(0, authorization.find(' '));
  if (!boost::urls::grammar::ci_is_equal(boost::urls::string_view(first_word),
                                         boost::urls::string_view(scheme))) {
    throw SignInFailed(v1::Refusal::UNAUTHENTICATED, "The Authorization header must read \"Bearer TOKEN\".");
  }
  const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
  return start == std::string_view::npos ? std::string_view() : authorization.substr(start);
}

}  // namespace

std::string Request::session() const {
  return session_in(cookies, host);
}

AuthRequest Request::proof() const {
  return {.token = std::string(bearer_token(authorization)),
          .session = session(),
          .origin = origin,
          .address_is_throttled = address_is_throttled};
}

Response json_response(const google::protobuf::Message& message, unsigned status) {
  return {.status = status,
          .content_type = "application/json",
          .headers = {{"Cache-Control", "no-store"}},
          .body = to_json(message) + '\n'};
}

Response refusal_response(const v1::Refusal& refusal) {
  Response response = json_response(refusal, status_of(refusal.code()));
  if (refusal.code() == v1::Refusal::UNAUTHENTICATED)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace cotile::api
