#pragma once

// The HTTP API's requests and responses, independent of any HTTP library.

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "cotile/v1/access.pb.h"
#include "server/access/authentication.hpp"
#include "server/api/query.hpp"
#include "server/limits/limits.hpp"
#include "server/store/members/credentials.hpp"
#include "server/store/notice.hpp"
#include "server/store/records.hpp"

namespace cotile {

class PasswordTries;

namespace api {

class Thumbnails;

class Spool;
struct Submission;
struct Appearance;

struct Request {
  struct McpHeaders {
    std::string version;
    std::string method;
    std::string name;
  };

  std::string method;
  std::string target;         // As sent, such as "/api/v1/maps/island".
  std::string authorization;  // The header's value; empty if there is none.
  std::string body;
  std::string if_none_match;
  std::string idempotency_key;
  McpHeaders mcp;
  bool address_is_throttled = false;  // Too many sign-ins from the client's address have failed.
  std::stop_token abandoned;          // Set once the client has disconnected.
  std::string host;
  std::string cookies;
  std::string origin;
  bool origin_allowed = false;  // `origin` is empty, this server's own, or listed in --allow-origin.
  std::shared_ptr<std::istream> body_file;  // A large archive is here, and not in `body`.

  // The secret in the session cookie; empty if there is none.
  [[nodiscard]] std::string session() const;
  // Throws SignInFailed if the header Authorization is of another scheme.
  [[nodiscard]] AuthRequest proof() const;
};

inline constexpr unsigned status_created = 201;
inline constexpr unsigned status_accepted = 202;
inline constexpr unsigned status_not_modified = 304;
inline constexpr unsigned status_unprocessable = 422;
inline constexpr unsigned status_too_many = 429;

struct Response {
  unsigned status = 200;
  std::string content_type;
  std::vector<std::pair<std::string, std::string>> headers;  // Besides Content-Type and Content-Length.
  std::string body;
  std::shared_ptr<Spool> spool;               // If set, it is sent instead of `body`.
  std::optional<v1::Refusal> failed_sign_in;  // Set if the response refuses a token, a password or a code.
  std::shared_ptr<Submission> submission;     // If set, its result decides the response instead.
  std::shared_ptr<Appearance> appearance;
};

// What handlers may use of the rest of the server.
struct Services {
  Database& reader;
  // Runs the change on the writing thread in a transaction, and returns once that is durable.
  // What the change throws is rolled back and thrown again here.
  std::function<void(const std::function<void(Database&)>& change)> write;
  // Call it inside a `write`. Once that is durable, the rooms on every node get the notice.
  std::function<void(Database& writer, Notice)> announce;
  // Copies the store to a file, and returns the faults found in the copy. May throw Refused.
  std::function<std::vector<std::string>(const std::filesystem::path& copy)> back_up;
  // Tells the operator that a member has run into a limit.
  std::function<void(MemberId, Limit)> report_limit;
  PasswordTries& password_tries;
  Thumbnails& thumbnails;
  UnixMs now = 0;
  Limits limits;
};

// What a route's handler is given. The member has the route's right, and may see the map that it names.
struct Call {
  v1::Member member;  // This and `credential` are empty on a route that needs no token.
  Credential credential;
  std::vector<std::string> arguments;  // The decoded path segment for each "*" in the route's pattern.
  Query query;
  const Request& request;
  Services& services;
};

Response json_response(const google::protobuf::Message& message, unsigned status = 200);

// The refusal as JSON, with the HTTP status that matches its code.
Response refusal_response(const v1::Refusal& refusal);

}  // namespace api
}  // namespace cotile
