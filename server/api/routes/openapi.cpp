// The OpenAPI document, made from the route table and the descriptors of the messages that it names.

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>
#include <string>

#include <boost/json.hpp>
#include <fmt/format.h>
#include <google/protobuf/descriptor.h>

#include "server/api/routes/handlers.hpp"
#include "server/api/routes/table.hpp"

namespace cotile::api {
namespace {

namespace json = boost::json;
namespace protobuf = google::protobuf;

// The schemas of the ProtoJSON form of messages and enums. Each is added when it is first referred to.
class Schemas {
 public:
  template <typename Type>
  json::object reference_to(const Type& type) {
    const std::string name = type.full_name().substr(type.file()->package().size() + 1);
    if (all_.emplace(name, nullptr).second) {
      json::object schema = schema_of(type);
      all_[name] = std::move(schema);
    }
    return {{"$ref", "#/components/schemas/" + name}};
  }

  [[nodiscard]] const json::object& all() const { return all_; }

 private:
  static json::object schema_of(const protobuf::EnumDescriptor& type) {
    json::array names;
    for (int index = 0; index < type.value_count(); ++index) names.emplace_back(type.value(index)->name());
    return {{"type", "string"}, {"enum", names}};
  }

  json::object schema_of(const protobuf::Descriptor& type) {
    json::object properties;
    for (int index = 0; index < type.field_count(); ++index)
      properties[type.field(index)->json_name()] = schema_of(*type.field(index));
    json::object schema{{"type", "object"}, {"properties", properties}};
    if (type.real_oneof_decl_count() > 0) schema["description"] = choices_in(type);
    return schema;
  }

  json::object schema_of(const protobuf::FieldDescriptor& field) {
    if (field.is_map())
      return {{"type", "object"}, {"additionalProperties", value_schema(*field.message_type()->map_value())}};
    if (field.is_repeated()) return {{"type", "array"}, {"items", value_schema(field)}};
    return value_schema(field);
  }

  json::object value_schema(const protobuf::FieldDescriptor& field) {
    using Field = protobuf::FieldDescriptor;
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        return reference_to(*field.message_type());
      case Field::CPPTYPE_ENUM:
        return reference_to(*field.enum_type());
      case Field::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case Field::CPPTYPE_INT32:
        return {{"type", "integer"}, {"format", "int32"}};
      case Field::CPPTYPE_UINT32:
        return {{"type", "integer"}, {"format", "int64"}, {"minimum", 0}};
      case Field::CPPTYPE_INT64:
        return {{"type", "string"}, {"pattern", "^-?[0-9]+$"}};
      case Field::CPPTYPE_UINT64:
        return {{"type", "string"}, {"pattern", "^[0-9]+$"}};
      case Field::CPPTYPE_FLOAT:
      case Field::CPPTYPE_DOUBLE:
        return {{"type", "number"}, {"format", "double"}};
      case Field::CPPTYPE_STRING:
        break;
    }
    if (field.type() == Field::TYPE_BYTES) return {{"type", "string"}, {"contentEncoding", "base64"}};
    return {{"type", "string"}};
  }

  // In words, because code generators cope badly with `oneOf` beside `properties`.
  static std::string choices_in(const protobuf::Descriptor& type) {
    std::vector<std::string> sentences;
    for (int index = 0; index < type.real_oneof_decl_count(); ++index) {
      const protobuf::OneofDescriptor& oneof = *type.oneof_decl(index);
      std::vector<std::string> names;
      names.reserve(static_cast<std::size_t>(oneof.field_count()));
      for (int field = 0; field < oneof.field_count(); ++field)
        names.push_back(oneof.field(field)->json_name());
      sentences.push_back(fmt::format("It has at most one of {}.", join_with_or(names)));
    }
    return fmt::to_string(fmt::join(sentences, " "));
  }

  json::object all_;
};

// By the segment or the parameter that comes before it.
const std::map<std::string_view, Input> path_inputs{
    {"maps", {"map", "string", "The name of a map, or of a project such as game/, as one encoded segment"}},
    {"members", {"member", "integer", "A member's id"}},
    {"credentials", {"credential", "integer", "A credential's id"}},
    {"invitations", {"invitation", "integer", "An invitation's id"}},
    {"versions", {"version", "string", "A version's name"}},
    {"comments", {"thread", "integer", "A thread's id"}},
    {"thread", {"comment", "integer", "A comment's id"}},
    {"files", {"path", "string", "A file's path in the project"}},
    {"trash", {"entry", "integer", "The id of an entry in the trash"}},
    {"images", {"image", "string", "An image's id"}},
};

struct PathTemplate {
  std::string path;  // Such as "/api/v1/maps/{map}".
  std::vector<Input> inputs;
};

PathTemplate template_of(std::string_view pattern) {
  PathTemplate result;
  std::string_view previous;
  for (const auto part : std::views::split(pattern.substr(1), '/')) {
    const std::string_view segment(part.begin(), part.end());
    if (segment.starts_with('*')) {
      Input& input = result.inputs.emplace_back(path_inputs.at(previous));
      input.required = true;
      input.location = "path";
      previous = input.name;
      result.path += fmt::format("/{{{}}}", input.name);
    } else {
      previous = segment;
      result.path += fmt::format("/{}", segment);
    }
  }
  return result;
}

// Such as "get_maps_map_render".
std::string operation_id_of(std::string_view method, std::string_view path) {
  constexpr std::string_view prefix = "/api/v1";
  std::string id(method);
  for (const char next : path.substr(path.starts_with(prefix) ? prefix.size() : 0)) {
    if (next != '{' && next != '}') id += std::isalnum(next) != 0 ? next : '_';
  }
  return id;
}

json::object content_of(const Content& content, Schemas& schemas) {
  json::object types;
  if (content.message != nullptr)
    types["application/json"] = json::object{{"schema", schemas.reference_to(*content.message())}};
  if (!content.media_type.empty()) types[content.media_type] = json::object();
  return types;
}

json::object responses_of(const Route& route, Schemas& schemas) {
  const auto response = [&](std::string_view description, const Content& content) {
    json::object described{{"description", description}};
    if (!content.empty()) described["content"] = content_of(content, schemas);
    return described;
  };
  json::object responses;
  for (const Reply& reply : route.about.replies)
    responses[std::to_string(reply.status)] = response(reply.description, reply.content);
  responses["default"] = response("The request was refused", {v1::Refusal::descriptor});
  return responses;
}

json::object operation_of(const Route& route, std::vector<Input> inputs, Schemas& schemas) {
  json::object operation{{"summary", route.about.summary}, {"responses", responses_of(route, schemas)}};
  inputs.insert(inputs.end(), route.about.inputs.begin(), route.about.inputs.end());
  json::array& parameters = operation["parameters"].emplace_array();
  for (const Input& input : inputs) {
    parameters.push_back(json::object{{"name", input.name},
                                      {"in", input.location},
                                      {"description", input.description},
                                      {"required", input.required},
                                      {"schema", json::object{{"type", input.type}}}});
  }
  if (!route.about.body.empty())
    operation["requestBody"] =
        json::object{{"required", true}, {"content", content_of(route.about.body, schemas)}};
  if (route.right) {
    const std::string& right = v1::Member::Right_Name(static_cast<v1::Member::Right>(*route.right));
    operation["description"] = fmt::format("The member needs the right {}.", right);
  } else {
    operation["security"] = json::array();
  }
  return operation;
}

json::object openapi_document() {
  Schemas schemas;
  json::object paths;
  for (const std::span<const Route> table : {routes(), connection_routes()}) {
    for (const Route& route : table) {
      const auto [path, inputs] = template_of(route.pattern);
      std::string method(route.method);
      std::ranges::transform(method, method.begin(), [](char letter) { return std::tolower(letter); });
      json::object operation = operation_of(route, inputs, schemas);
      operation["operationId"] = operation_id_of(method, path);
      paths.emplace(path, json::object()).first->value().as_object()[method] = std::move(operation);
    }
  }
  const json::object bearer{{"type", "http"}, {"scheme", "bearer"}};
  const json::object signed_in{{"token", json::array()}};
  // Relative to the document, so that it also holds behind a proxy that adds a prefix.
  const json::object server{{"url", "../.."}};
  return {{"openapi", "3.1.0"},
          {"info", json::object{{"title", "cotile"}, {"version", COTILE_VERSION}}},
          {"servers", json::array(1, server)},
          {"security", json::array(1, signed_in)},
          {"paths", paths},
          {"components",
           json::object{{"securitySchemes", json::object{{"token", bearer}}}, {"schemas", schemas.all()}}}};
}

}  // namespace

Response get_openapi(const Call& /*call*/) {
  static const std::string document = json::serialize(openapi_document()) + '\n';
  return {.content_type = "application/json", .headers = {{"Cache-Control", "no-cache"}}, .body = document};
}

}  // namespace cotile::api
