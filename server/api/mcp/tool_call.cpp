#include "server/api/mcp/tool_call.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "server/access/members.hpp"
#include "server/api/routes/router.hpp"

namespace cotile::api::mcp {
namespace {

std::optional<std::int32_t> integer_in(const json::value& value) {
  json::error_code error;
  const auto number = value.to_number<std::int32_t>(error);
  return error ? std::nullopt : std::optional(number);
}

bool has_type(const json::value& value, std::string_view type) {
  if (type == "integer") return integer_in(value).has_value();
  if (type == "boolean") return value.is_bool();
  return type == "array" ? value.is_array() : value.is_string();
}

Refused unknown_argument(std::string_view name, std::span<const Input> inputs) {
  std::vector<std::string> names;
  for (const Input& input : inputs) names.emplace_back(input.name);
  return {v1::Refusal::INVALID, "The tool has no argument {}. Use {}.", quote(name), join_with_or(names)};
}

}  // namespace

ToolCall::ToolCall(const Call& call, std::span<const Input> inputs, json::object arguments) : call_(call) {
  for (json::key_value_pair& given : arguments) {
    const std::string_view name = given.key();
    const auto input = std::ranges::find(inputs, name, &Input::name);
    if (input == inputs.end()) throw unknown_argument(name, inputs);
    if (given.value().is_null()) continue;  // Some models send null for each argument that they leave out.
    if (!has_type(given.value(), input->type)) {
      throw Refused(v1::Refusal::INVALID, "The argument {} must be of the type {}. {}", name, input->type,
                    input->description);
    }
    arguments_[name] = std::move(given.value());
  }
  for (const Input& input : inputs) {
    if (input.required && !arguments_.contains(input.name))
      throw Refused(v1::Refusal::INVALID, "The argument {} is missing. {}", input.name, input.description);
  }
}

std::string ToolCall::text(std::string_view name) const {
  const json::value* value = argument(name);
  return value == nullptr ? std::string() : std::string(value->as_string());
}

std::optional<std::int32_t> ToolCall::integer(std::string_view name) const {
  const json::value* value = argument(name);
  return value == nullptr ? std::nullopt : integer_in(*value);
}

MapEntry ToolCall::visit_map() {
  MapEntry map = map_seen_by(reader(), member(), text("map"));
  appearance_ = std::make_shared<Appearance>(Appearance{.visitor = visitor_of(call_, map)});
  return map;
}

Response ToolCall::request(std::string_view method, const std::string& path, std::string body) const {
  Request inner = call_.request;
  inner.method = method;
  inner.target = "/api/v1/" + path;
  inner.body = std::move(body);
  inner.idempotency_key.clear();  // A client would send the same one with every call.
  return handle(inner, call_.services);
}

std::string url_encoded(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::string path_of(const MapEntry& map, std::string_view rest) {
  return fmt::format("maps/{}/{}", url_encoded(map.name), rest);
}

void require_success(const Response& response) {
  constexpr unsigned first_error_status = 400;
  if (response.status < first_error_status) return;
  v1::Refusal refusal;
  parse_server_json(response.body, refusal);
  throw Refused(std::move(refusal));
}

}  // namespace cotile::api::mcp
