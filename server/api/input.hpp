#pragma once

#include <string_view>

namespace cotile::api {

// Describes a parameter of a route, or an argument of an MCP tool.
struct Input {
  std::string_view name;
  std::string_view type;  // As JSON Schema names it.
  std::string_view description;
  bool required = false;
  std::string_view location = "query";  // Of a route's, as OpenAPI names it.
};

}  // namespace cotile::api
