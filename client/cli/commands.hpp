#pragma once

// The commands by topic, one source file each. Each file has its own namespace, since several use the same
// names for options and a unity build compiles them together.

#include "client/cli/command.hpp"

namespace cotile::cli {

Commands map_commands();
Commands project_commands();
Commands tileset_commands();
Commands data_commands();
Commands stroke_commands();
Commands scatter_commands();
Commands prefab_commands();
Commands send_commands();
Commands read_commands();
Commands art_commands();
Commands object_commands();
Commands layer_commands();
Commands area_commands();
Commands render_commands();
Commands exchange_commands();
Commands undo_commands();
Commands history_commands();
Commands version_commands();
Commands review_commands();
Commands comment_commands();
Commands sync_commands();
Commands lock_commands();
Commands account_commands();
Commands member_commands();
Commands invite_commands();
Commands backup_commands();

}  // namespace cotile::cli
