#pragma once

// The functions that tools.cpp points to. Each may throw Refused.

#include "server/api/mcp/tool_call.hpp"

namespace cotile::api::mcp {

// reading_tools.cpp
ToolResult list_maps_tool(ToolCall& call);
ToolResult describe_map_tool(ToolCall& call);
ToolResult look_tool(ToolCall& call);
ToolResult find_objects_tool(ToolCall& call);
ToolResult check_tool(ToolCall& call);

// writing_tools.cpp
ToolResult edit_tool(ToolCall& call);
ToolResult revert_run_tool(ToolCall& call);
ToolResult comment_tool(ToolCall& call);

}  // namespace cotile::api::mcp
