#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/edits/rights.hpp"
#include "server/api/api.hpp"
#include "server/api/input.hpp"

namespace cotile::api {

// Each has its own limit on size. An archive may be far larger than memory. If the request does not name one,
// or its member may not import one, the body counts as an upload.
enum class Body : std::uint8_t { json, edits, upload, archive };

// A heavy request may take many seconds, or much memory.
enum class Work : bool { light, heavy };

// A GET reads one snapshot of the store, unless its handler takes its own and checks the member's access in
// that.
enum class Snapshot : bool { shared, own };

// A body: the JSON form of a message, or a file, or either.
struct Content {
  const google::protobuf::Descriptor* (*message)() = nullptr;
  std::string_view media_type;

  [[nodiscard]] bool empty() const { return message == nullptr && media_type.empty(); }
};

struct Reply {
  unsigned status = 0;
  std::string_view description;
  Content content;
};

// What the OpenAPI document says of a route.
struct About {
  std::string_view summary;
  Content body;
  std::vector<Reply> replies;  // Besides refusals.
  std::vector<Input> inputs;   // Besides those in the path.
};

struct Route {
  std::string_view method;
  std::string_view pattern;          // "*" stands for any one segment, and a last "**" for the rest.
  std::optional<Right> right;        // None if the route needs no token.
  Response (*handler)(const Call&);  // May throw Refused.
  About about;
  Work work = Work::light;
  Body body = Body::json;
  Snapshot snapshot = Snapshot::shared;

  // Whether the route's first argument is a map's name.
  [[nodiscard]] bool is_about_a_map() const { return pattern.starts_with("/api/v1/maps/*"); }
  // MCP demands it. On other routes, CORS keeps a foreign page from sending a token.
  [[nodiscard]] bool refuses_other_origins() const { return pattern == "/mcp"; }
};

std::span<const Route> routes();

// The routes that a connection answers by itself. They have no handler, and are listed only to be described.
std::span<const Route> connection_routes();

}  // namespace cotile::api
