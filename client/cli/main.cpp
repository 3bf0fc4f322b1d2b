#include <utility>

#include "client/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace cotile::cli;

  Commands commands;
  for (const auto topic :
       {map_commands,     project_commands, stroke_commands, send_commands,    read_commands,
        art_commands,     tileset_commands, data_commands,   object_commands,  layer_commands,
        area_commands,    scatter_commands, prefab_commands, render_commands,  undo_commands,
        history_commands, version_commands, review_commands, comment_commands, lock_commands,
        account_commands, member_commands,  invite_commands, sync_commands,    exchange_commands,
        backup_commands}) {
    for (Command& command : topic()) commands.push_back(std::move(command));
  }
  return run_command_line(commands, argc, argv);
}
