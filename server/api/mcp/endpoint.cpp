// The Model Context Protocol over streamable HTTP. It keeps no session, and answers each request with one
// JSON object. Since revision 2026-07-28, each request states its version. The earlier, "legacy" revisions
// agree on one in an `initialize` request.

#include <algorithm>
#include <array>
#include <utility>

#include <boost/json.hpp>

#include "common/formats/tiled/document/base64.hpp"
#include "server/api/mcp/tools.hpp"
#include "server/api/mcp/wording.hpp"
#include "server/api/routes/handlers.hpp"

namespace cotile::api::mcp {
namespace {

constexpr std::string_view current_version = "2026-07-28";
constexpr std::array<std::string_view, 3> legacy_versions{"2025-11-25", "2025-06-18", "2025-03-26"};
constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view server_info_key = "io.modelcontextprotocol/serverInfo";

constexpr unsigned status_answered = 200;
constexpr unsigned status_bad_request = 400;
constexpr unsigned status_no_method = 404;

enum class ErrorCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  header_mismatch = -32020,
  unsupported_version = -32022,
};

struct RpcError : std::runtime_error {
  RpcError(ErrorCode error_code, const std::string& message, unsigned http_status = status_bad_request)
      : std::runtime_error(message), code(error_code), status(http_status) {}

  ErrorCode code;
  unsigned status;
  json::object data;
};

// What is needed to answer a request.
struct Envelope {
  json::value id;  // Null until it has been read.
  bool is_legacy = false;
};

// These two are empty if the member is absent, or of another type.
std::string_view string_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_string() ? std::string_view(value->get_string()) : std::string_view();
}

const json::object* object_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value == nullptr ? nullptr : value->if_object();
}

bool is_legacy_version(std::string_view version) {
  return std::ranges::find(legacy_versions, version) != legacy_versions.end();
}

json::array supported_versions() {
  json::array versions(legacy_versions.begin(), legacy_versions.end());
  versions.emplace(versions.begin(), current_version);
  return versions;
}

json::object server_info() {
  return {{"name", "cotile"}, {"version", COTILE_VERSION}};
}

Response rpc_response(const Envelope& envelope, std::string_view kind, json::object content,
                      unsigned status) {
  json::object message{{"jsonrpc", "2.0"}};
  if (!envelope.id.is_null()) message["id"] = envelope.id;
  message[kind] = std::move(content);
  return {.status = status,
          .content_type = "application/json",
          .headers = {{"Cache-Control", "no-store"}},
          .body = json::serialize(message) + '\n'};
}

Response result_response(const Envelope& envelope, json::object result) {
  if (!envelope.is_legacy) {
    result["resultType"] = "complete";
    result["_meta"].emplace_object()[server_info_key] = server_info();
  }
  return rpc_response(envelope, "result", std::move(result), status_answered);
}

Response error_response(const Envelope& envelope, const RpcError& error) {
  json::object described{{"code", static_cast<int>(error.code)}, {"message", error.what()}};
  if (!error.data.empty()) described["data"] = error.data;
  return rpc_response(envelope, "error", std::move(described), error.status);
}

void require_header(std::string_view name, std::string_view sent, std::string_view in_body) {
  if (sent == in_body) return;
  throw RpcError(ErrorCode::header_mismatch,
                 fmt::format("The header {} must be {}, as in the body.", name, quote(in_body)));
}

// A name that is not plain ASCII comes as "=?base64?...?=".
std::string decoded_header(std::string_view value) {
  constexpr std::string_view start = "=?base64?";
  constexpr std::string_view end = "?=";
  if (!value.starts_with(start) || !value.substr(start.size()).ends_with(end)) return std::string(value);
  return tiled::from_base64(value.substr(start.size(), value.size() - start.size() - end.size()))
      .value_or("");
}

// Checks the request's version and headers, and returns whether it is of a legacy revision.
bool check_metadata(const Request::McpHeaders& headers, std::string_view method, const json::object& params) {
  const json::object* meta = object_at(params, "_meta");
  const std::string_view stated = meta == nullptr ? std::string_view() : string_at(*meta, version_key);
  if (stated.empty() && (method == "initialize" || headers.version.empty())) return true;
  if (!stated.empty()) require_header("MCP-Protocol-Version", headers.version, stated);
  if (is_legacy_version(headers.version)) return true;
  if (headers.version != current_version) {
    RpcError error(ErrorCode::unsupported_version, "This server does not support that protocol version.");
    error.data = {{"supported", supported_versions()}, {"requested", printable(headers.version, 64)}};
    throw RpcError(std::move(error));
  }
  if (stated.empty() || object_at(*meta, capabilities_key) == nullptr) {
    throw RpcError(ErrorCode::invalid_params,
                   fmt::format("params._meta must have {} and {}.", version_key, capabilities_key));
  }
  require_header("Mcp-Method", headers.method, method);
  if (method == "tools/call")
    require_header("Mcp-Name", decoded_header(headers.name), string_at(params, "name"));
  return false;
}

json::object introduction() {
  json::object capabilities;
  capabilities["tools"].emplace_object();
  return {{"capabilities", capabilities}, {"instructions", instructions}};
}

json::object initialize_result(const json::object& params) {
  const std::string_view wanted = string_at(params, "protocolVersion");
  json::object result = introduction();
  result["protocolVersion"] = is_legacy_version(wanted) ? wanted : legacy_versions.front();
  result["serverInfo"] = server_info();
  return result;
}

// For results that are the same for every member, and change only with an upgrade.
json::object cacheable(json::object result) {
  constexpr int fresh_ms = 3'600'000;
  result["ttlMs"] = fresh_ms;
  result["cacheScope"] = "public";
  return result;
}

json::object discover_result() {
  json::object result = introduction();
  result["supportedVersions"] = supported_versions();
  return cacheable(std::move(result));
}

json::object input_schema_of(const Tool& tool) {
  json::object properties;
  json::array required;
  for (const Input& input : tool.inputs) {
    json::object schema{{"type", input.type}, {"description", input.description}};
    if (input.type == "array") schema["items"] = json::object{{"type", "object"}};
    properties[input.name] = std::move(schema);
    if (input.required) required.emplace_back(input.name);
  }
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

json::object tool_list() {
  json::object result;
  json::array& list = result["tools"].emplace_array();
  for (const Tool& tool : tools()) {
    const json::object hints{{"readOnlyHint", tool.effect == Effect::reads},
                             {"destructiveHint", tool.effect == Effect::changes},
                             {"openWorldHint", false}};
    list.push_back(json::object{{"name", tool.name},
                                {"description", tool.description},
                                {"inputSchema", input_schema_of(tool)},
                                {"annotations", hints}});
  }
  return result;
}

// A refusal is a result, and not an error of the protocol, so that the model gets to read it.
ToolResult result_or_advice(const std::function<ToolResult()>& run) {
  try {
    return run();
  } catch (const Refused& refused) {
    return {.text = advice_for(refused.refusal()), .is_error = true};
  }
}

Response tool_response(const Envelope& envelope, const ToolResult& result) {
  json::array content;
  content.push_back(json::object{{"type", "text"}, {"text", result.text}});
  if (!result.png.empty()) {
    content.push_back(
        json::object{{"type", "image"}, {"mimeType", "image/png"}, {"data", tiled::base64_of(result.png)}});
  }
  return result_response(envelope, {{"content", content}, {"isError", result.is_error}});
}

Response call_tool(const Call& call, const Envelope& envelope, const json::object& params) {
  const std::string_view name = string_at(params, "name");
  const auto tool = std::ranges::find(tools(), name, &Tool::name);
  if (tool == tools().end()) {
    throw RpcError(ErrorCode::invalid_params,
                   fmt::format("There is no tool {}. tools/list gives those there are.", quote(name)),
                   status_answered);
  }
  const json::object* arguments = object_at(params, "arguments");
  if (arguments == nullptr && params.contains("arguments") && !params.at("arguments").is_null())
    throw RpcError(ErrorCode::invalid_params, "params.arguments must be an object.", status_answered);

  std::shared_ptr<Appearance> appearance;
  const ToolResult result = result_or_advice([&] {
    ToolCall tool_call(call, tool->inputs, arguments == nullptr ? json::object() : *arguments);
    ToolResult ran = tool->run(tool_call);
    appearance = tool_call.appearance();
    return ran;
  });
  if (!result.submission) {
    Response response = tool_response(envelope, result);
    response.appearance = appearance;
    return response;
  }
  Submission& submission = *result.submission;
  submission.respond = [envelope, respond = submission.respond,
                        finish = result.finish](const Submission::Result& outcome) {
    return tool_response(envelope, result_or_advice([&] { return finish(respond(outcome)); }));
  };
  return {.submission = result.submission, .appearance = appearance};
}

Response dispatch(const Call& call, const Envelope& envelope, std::string_view method,
                  const json::object& params) {
  if (method == "tools/call") return call_tool(call, envelope, params);
  if (method == "tools/list")
    return result_response(envelope, envelope.is_legacy ? tool_list() : cacheable(tool_list()));
  if (envelope.is_legacy && method == "initialize")
    return result_response(envelope, initialize_result(params));
  if (envelope.is_legacy && method == "ping") return result_response(envelope, {});
  if (!envelope.is_legacy && method == "server/discover") return result_response(envelope, discover_result());
  // To a legacy client, 404 would mean that its session has ended.
  throw RpcError(ErrorCode::method_not_found,
                 fmt::format("This server has no method {}. It offers only tools.", quote(method)),
                 envelope.is_legacy ? status_answered : status_no_method);
}

json::object rpc_message_in(const std::string& body) {
  json::error_code error;
  json::value parsed_body = json::parse(body, error);
  if (error)
    throw RpcError(ErrorCode::parse_error, fmt::format("The body is not JSON: {}.", error.message()));
  json::object* message = parsed_body.if_object();
  if (message == nullptr)
    throw RpcError(ErrorCode::invalid_request, "Send one JSON-RPC request as an object, and not a batch.");
  return std::move(*message);
}

Response answer_rpc(const Call& call, Envelope& envelope) {
  const json::object message = rpc_message_in(call.request.body);
  const json::value* id = message.if_contains("id");
  if (id != nullptr && !id->is_string() && !id->is_int64() && !id->is_uint64())
    throw RpcError(ErrorCode::invalid_request, "A request's id must be a string or an integer.");
  if (id != nullptr) envelope.id = *id;
  const std::string_view method = string_at(message, "method");
  if (string_at(message, "jsonrpc") != "2.0" || method.empty())
    throw RpcError(ErrorCode::invalid_request, R"(A request needs "jsonrpc": "2.0" and a "method".)");
  if (id == nullptr) return {.status = status_accepted, .content_type = "text/plain"};

  const json::object none;
  const json::object* given = object_at(message, "params");
  const json::object& params = given == nullptr ? none : *given;
  envelope.is_legacy = check_metadata(call.request.mcp, method, params);
  return dispatch(call, envelope, method, params);
}

}  // namespace
}  // namespace cotile::api::mcp

cotile::api::Response cotile::api::post_mcp(const Call& call) {
  mcp::Envelope envelope;
  try {
    return mcp::answer_rpc(call, envelope);
  } catch (const mcp::RpcError& error) {
    return mcp::error_response(envelope, error);
  }
}
