#pragma once

// What a tool is given, and what it gives back.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <boost/json/object.hpp>

#include "common/wire/json.hpp"
#include "server/api/api.hpp"
#include "server/api/input.hpp"
#include "server/api/visits.hpp"

namespace cotile::api::mcp {

namespace json = boost::json;

struct ToolResult {
  std::string text;
  std::string png;
  bool is_error = false;
  // If these are set, the result is what `finish` makes of the submission's response. It may throw Refused.
  std::shared_ptr<Submission> submission;
  std::function<ToolResult(const Response&)> finish;
};

// Its functions throw Refused.
class ToolCall {
 public:
  // Checks the arguments' names and types.
  ToolCall(const Call& call, std::span<const Input> inputs, json::object arguments);

  // Null if the argument was left out.
  [[nodiscard]] const json::value* argument(std::string_view name) const {
    return arguments_.if_contains(name);
  }
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::optional<std::int32_t> integer(std::string_view name) const;

  [[nodiscard]] const v1::Member& member() const { return call_.member; }
  [[nodiscard]] Database& reader() const { return call_.services.reader; }

  // The map that the argument "map" names, if the member may see it. The agent then appears on it.
  MapEntry visit_map();
  // Call it after visit_map().
  void point_at(v1::Presence presence) { appearance_->presence = std::move(presence); }
  [[nodiscard]] std::shared_ptr<Appearance> appearance() const { return appearance_; }

  // Calls a route as the member, with all of its checks. The path follows "/api/v1/".
  [[nodiscard]] Response request(std::string_view method, const std::string& path,
                                 std::string body = {}) const;

 private:
  const Call& call_;
  json::object arguments_;
  std::shared_ptr<Appearance> appearance_;
};

// For a segment of a path, or a query's value.
std::string url_encoded(std::string_view text);

// Such as "maps/game%2Ftown/objects".
std::string path_of(const MapEntry& map, std::string_view rest);

// Throws Refused if the response is a refusal.
void require_success(const Response& response);

template <typename Message>
Message answer_in(const Response& response) {
  require_success(response);
  Message message;
  parse_server_json(response.body, message);
  return message;
}

}  // namespace cotile::api::mcp
