#include "server/api/routes/router.hpp"

#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/core/format.hpp"
#include "common/formats/registry.hpp"
#include "common/image/png.hpp"
#include "common/wire/refused.hpp"
#include "server/access/members.hpp"
#include "server/access/passwords.hpp"
#include "server/api/spool.hpp"
#include "server/store/database.hpp"

namespace cotile::api {
namespace {

using Segments = std::vector<std::string>;

constexpr unsigned status_wrong_method = 405;
constexpr std::int64_t json_bytes_max = std::int64_t{64} << 10;
constexpr std::int64_t edits_bytes_max = std::int64_t{1} << 20;

// Split first and decoded second, so "%2F" stays inside its segment.
Segments segments_of(std::string_view target) {
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) {
    throw Refused(v1::Refusal::MALFORMED, "{} is not a URL's path. Percent-encode its special characters.",
                  quote(target));
  }
  return {url->segments().begin(), url->segments().end()};
}

// If the path matches the pattern, returns the segment for each "*".
std::optional<Segments> match(std::string_view pattern, const Segments& path) {
  const Segments expected = segments_of(pattern);
  if (expected.back() == "**" ? path.size() < expected.size() : path.size() != expected.size())
    return std::nullopt;
  Segments arguments;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (expected[i] == "**") {
      arguments.push_back(fmt::to_string(fmt::join(std::span(path).subspan(i), "/")));
    } else if (expected[i] == "*") {
      arguments.push_back(path[i]);
    } else if (expected[i] != path[i]) {
      return std::nullopt;
    }
  }
  return arguments;
}

Response wrong_method(const Request& request, const std::vector<std::string_view>& allowed) {
  const Refused refused(v1::Refusal::MALFORMED, "{} does not take the method {}. Use {}.",
                        quote(request.target), quote(request.method), fmt::join(allowed, " or "));
  Response response = json_response(refused.refusal(), status_wrong_method);
  response.headers.emplace_back("Allow", fmt::to_string(fmt::join(allowed, ", ")));
  return response;
}

// The one place that decides who may use a route. A map that the member may not see is refused like one
// that does not exist, whatever their role.
Identity authorize(const Request& request, const Route& route, const Segments& arguments, Database& reader) {
  if (route.refuses_other_origins() && !request.origin_allowed) {
    throw Refused(v1::Refusal::FORBIDDEN,
                  "Pages from this origin may not use {}. Start the server with --allow-origin.",
                  route.pattern);
  }
  if (!route.right) return {};
  Identity identity = authenticate(reader, request.proof());
  const bool by_cookie = identity.credential.kind == Credential::Kind::session;
  if (by_cookie && request.method != "GET" && request.origin.empty()) {
    throw Refused(v1::Refusal::FORBIDDEN,
                  "A change that is signed in by a cookie needs the header Origin. Programs send a token.");
  }
  if (is_guest(identity.member) && route.is_about_a_map())
    map_seen_by(reader, identity.member, arguments.front());
  require(identity.member, *route.right);
  if (route.right == Right::rename_maps || route.right == Right::delete_maps)
    require_in_own_project(reader, identity.member, arguments.front());
  return identity;
}

// The message may quote a path from the uploaded file, which need not be UTF-8.
Response bad_file(const std::exception& error) {
  constexpr std::size_t message_bytes_max = 2'000;
  return refusal_response(
      Refused(v1::Refusal::INVALID, "{}", printable(error.what(), message_bytes_max)).refusal());
}

Body body_sent_to(const Route& route, const Request& request, const v1::Member& member) {
  if (route.body != Body::archive) return route.body;
  const Query query(request.target);
  const bool names_archive = extension_of(query.text("file")) == ".cotile";
  return names_archive && may(member, Right::import_archives) ? Body::archive : Body::upload;
}

std::uint64_t bytes_max(Body body, const Limits& limits) {
  if (body == Body::archive) return static_cast<std::uint64_t>(limits[Limit::archive_bytes]);
  if (body == Body::upload) return static_cast<std::uint64_t>(limits[Limit::upload_bytes]);
  return body == Body::edits ? edits_bytes_max : json_bytes_max;
}

// `takes_code` is true on routes that take an invitation or sign-in code instead of a token. There, NOT_FOUND
// counts as a failed sign-in.
Response response_to(const Refused& refused, bool takes_code = false) {
  Response response = refusal_response(refused.refusal());
  const bool wrong_token = dynamic_cast<const SignInFailed*>(&refused) != nullptr;
  const bool wrong_code = refused.code() == v1::Refusal::NOT_FOUND && takes_code;
  if (dynamic_cast<const TooManyPasswordTries*>(&refused) != nullptr) response.status = status_too_many;
  if (wrong_token || wrong_code) response.failed_sign_in = refused.refusal();
  return response;
}

struct Routed {
  const Route* route;
  Identity identity;
  Segments arguments;
  Body body;
};

// Makes every check that needs no body. Most refusals are thrown, but some are returned as a response.
std::variant<Routed, Response> route_request(const Request& request, std::uint64_t body_bytes,
                                             Database& reader, const Limits& limits) {
  const Segments path = segments_of(request.target);
  std::vector<std::string_view> other_methods;
  for (const Route& route : routes()) {
    std::optional<Segments> arguments = match(route.pattern, path);
    if (!arguments) continue;
    if (route.method != request.method) {
      other_methods.push_back(route.method);
      continue;
    }
    Identity identity = authorize(request, route, *arguments, reader);
    const Body body = body_sent_to(route, request, identity.member);
    if (body_bytes > bytes_max(body, limits)) return body_too_large(body, limits);
    return Routed{&route, std::move(identity), *std::move(arguments), body};
  }
  if (!other_methods.empty()) return wrong_method(request, other_methods);
  throw Refused(v1::Refusal::NOT_FOUND, "There is nothing at {}. docs/http-api.md lists the routes.",
                quote(request.target));
}

}  // namespace

std::variant<Admitted, Response> admit(const Request& header, std::uint64_t content_length, Database& reader,
                                       const Limits& limits) {
  try {
    auto outcome = route_request(header, content_length, reader, limits);
    if (auto* refusal = std::get_if<Response>(&outcome)) return std::move(*refusal);
    const Routed& routed = std::get<Routed>(outcome);
    return Admitted{routed.identity.member.id(), routed.route->work, routed.body,
                    bytes_max(routed.body, limits)};
  } catch (const Refused& refused) {
    return response_to(refused);
  }
}

Response handle(const Request& request, Services& services) {
  bool takes_code = false;
  try {
    if (request.abandoned.stop_requested()) throw client_gone();
    // One snapshot, so that a rename cannot switch maps between the access check and the read.
    std::optional<Transaction> snapshot;
    if (request.method == "GET") snapshot.emplace(services.reader);
    auto outcome = route_request(request, request.body.size(), services.reader, services.limits);
    if (auto* refusal = std::get_if<Response>(&outcome)) return std::move(*refusal);
    auto& [route, identity, arguments, body] = std::get<Routed>(outcome);
    takes_code = !route->right;
    if (route->snapshot == Snapshot::own) snapshot.reset();
    return route->handler({std::move(identity.member), std::move(identity.credential), std::move(arguments),
                           Query(request.target), request, services});
  } catch (const Refused& refused) {
    return response_to(refused, takes_code);
  } catch (const FormatError& error) {
    return bad_file(error);
  } catch (const ImageError& error) {
    return bad_file(error);
  }
}

Response body_too_large(Body body, const Limits& limits) {
  if (body == Body::archive) {
    return refusal_response(
        limits.refuse(Limit::archive_bytes, "The archive is too large.", "Send a smaller one.").refusal());
  }
  const Refused refused =
      body == Body::upload
          ? limits.refuse(Limit::upload_bytes, "The upload is too large.",
                          "Send a smaller one. An admin may import a larger archive as file=NAME.cotile.")
          : Refused(v1::Refusal::TOO_LARGE,
                    "The request's body is over the {} that this route accepts. Send a smaller one.",
                    bytes_in_words(static_cast<std::int64_t>(bytes_max(body, limits))));
  return refusal_response(refused.refusal());
}

}  // namespace cotile::api
