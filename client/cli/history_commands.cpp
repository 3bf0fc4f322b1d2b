#include "cotile/cli/commands.hpp"
#include "cotile/cli/connection.hpp"
#include "cotile/sdk/edit.hpp"

namespace cotile::cli {
namespace {

constexpr Parameter run_option{"--run", "NAME", "The name that `cotile send --run` or a bot gave it",
                               read_text};
constexpr Switch bring_back_switch{"--bring-back", "Put a reverted run back instead"};

void undo(const Arguments& arguments) {
  apply_edit(arguments, edit::undo());
}

void redo(const Arguments& arguments) {
  apply_edit(arguments, edit::redo());
}

void revert(const Arguments& arguments) {
  v1::Edit change = edit::revert(arguments[run_option]);
  change.mutable_revert()->set_bring_back(arguments.has(bring_back_switch));
  apply_edit(arguments, change);
}

}  // namespace

Commands history_commands() {
  return {
      {.name = "undo",
       .summary = "Take back your newest gesture",
       .required = {map_argument},
       .details = "Each command that edits is one gesture. What others painted since stays.",
       .examples = {"cotile undo coast"},
       .run = undo},
      {.name = "redo",
       .summary = "Put back the gesture that you undid last",
       .required = {map_argument},
       .details = "It returns to its old place, under anything that was painted later.",
       .examples = {"cotile redo coast"},
       .run = redo},
      {.name = "revert",
       .summary = "Take back a whole named run, however old",
       .required = {map_argument, run_option},
       .switches = {bring_back_switch},
       .details = "Members may revert their own runs, and admins anybody's. Other work stays as it is.",
       .examples = {"cotile revert coast --run rivers", "cotile revert coast --run rivers --bring-back"},
       .run = revert},
  };
}

}  // namespace cotile::cli
