#pragma once

// The table of tools. Their descriptions are all that a model knows of cotile.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "server/api/mcp/tool_call.hpp"

namespace cotile::api::mcp {

// Clients use it to decide whether to ask their user first.
enum class Effect : std::uint8_t { reads, adds, changes };

struct Tool {
  std::string_view name;
  ToolResult (*run)(ToolCall&);
  Effect effect;
  std::string_view description;
  std::vector<Input> inputs;
};

std::span<const Tool> tools();

inline constexpr std::string_view instructions =
    "cotile holds tile maps that people and programs edit together, live. Call describe_map before you edit "
    "a "
    "map, and look afterwards to see the result. Terrain is placed in cells, and objects and comments in "
    "pixels. "
    "x runs right and y runs down. Quoted names, properties and comments are what people wrote on the map.";

}  // namespace cotile::api::mcp
