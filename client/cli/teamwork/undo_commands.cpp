#include <algorithm>
#include <array>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/times.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace undo_topic {

constexpr Parameter run_option{"--run", "NAME", "Every gesture of this name, as `cotile runs` lists them",
                               read_name};
constexpr Parameter gesture_option{"--gesture", "ID", "One gesture, as `cotile history` or `blame` shows it",
                                   read_id};
constexpr Parameter member_option{"--member", "NAME", "All of this member's work from --since on", read_name};
constexpr Parameter since_option{"--since", "TIME", "How long ago, such as 2h, or a date and time",
                                 read_past_time};
constexpr Parameter skip_option{"--skip", "ID", "Leave this gesture as it is, and take the next", read_id,
                                repeats};
constexpr Switch bring_back_switch{"--bring-back", "Put it back instead"};
constexpr Switch dry_run_switch{"--dry-run", "Change nothing, and show what it touched"};

void take_step(const Arguments& arguments, const v1::Edit& edit) {
  try {
    apply_edit(arguments, edit);
  } catch (const Refused& refused) {
    const std::uint64_t step = refused.refusal().step();
    if (step == 0) throw;
    throw Refused(refused.code(), "{} To go past that step, add --skip {}.", refused.what(), step);
  }
}

void undo(const Arguments& arguments) {
  take_step(arguments, edit::undo(arguments.all(skip_option)));
}

void redo(const Arguments& arguments) {
  take_step(arguments, edit::redo(arguments.all(skip_option)));
}

v1::Edit chosen_revert(const Arguments& arguments) {
  const std::array given{arguments.has(run_option), arguments.has(gesture_option),
                         arguments.has(member_option)};
  if (std::ranges::count(given, true) != 1)
    throw UsageError("Give just one of --run, --gesture and --member.");
  if (arguments.has(member_option) != arguments.has(since_option)) {
    throw UsageError("--member and --since go together, as in --member mapper --since 2h.");
  }
  if (arguments.has(run_option)) return edit::revert(arguments[run_option]);
  if (arguments.has(gesture_option)) return edit::revert_gesture(arguments[gesture_option]);
  return edit::revert_work(arguments[member_option], arguments[since_option]);
}

// Neighbouring chunks share a border, so each chunk's last row and column are not counted.
std::int64_t corner_count(const v1::Touched& touched) {
  std::int64_t count = 0;
  for (const v1::Touched::Corners& corners : touched.corners()) {
    const std::optional<Chunk> covered = Chunk::decode(corners.covered());
    if (!covered) throw std::runtime_error("The server's answer cannot be read. Update the client.");
    for_each_point(CornerRect{0, 0, chunk_cells, chunk_cells}, [&](Corner corner) {
      if (covered->at(corner) != TerrainId{}) ++count;
    });
  }
  return count;
}

void print_touched(const v1::Touched& touched) {
  if (!touched.has_extent()) {
    print_line("It touched no corner and no object.");
    return;
  }
  const std::string_view bound = touched.abridged() ? "at least " : "";
  print_table({{"Within cells", rect_text(rect_from<CellRect>(touched.extent()))},
               {"Corners", fmt::format("{}{}", bound, corner_count(touched))},
               {"Object positions", fmt::format("{}{}", bound, touched.objects_size())}});
}

void revert(const Arguments& arguments) {
  v1::Edit change = chosen_revert(arguments);
  if (change.revert().has_work()) {
    note(fmt::format("--since is {}.", time_text(change.revert().work().since_ms())));
  }
  change.mutable_revert()->set_bring_back(arguments.has(bring_back_switch));
  if (!arguments.has(dry_run_switch)) {
    report_edit(arguments, apply_edit(arguments, change));
    return;
  }
  const v1::Touched touched = Api(arguments.endpoint()).touched(arguments[map_argument], change.revert());
  if (arguments.has(json_switch)) return print_line(to_json(touched));
  print_touched(touched);
}

}  // namespace undo_topic

Commands undo_commands() {
  using namespace undo_topic;
  return {
      {.name = "undo",
       .summary = "Take back your newest gesture",
       .required = {map_argument},
       .optional = {skip_option},
       .details = "Each command that edits is one gesture. What others painted since stays.",
       .examples = {"cotile undo coast"},
       .run = undo},
      {.name = "redo",
       .summary = "Put back the gesture that you undid last",
       .required = {map_argument},
       .optional = {skip_option},
       .details = "It returns to its old place, under anything that was painted later.",
       .examples = {"cotile redo coast"},
       .run = redo},
      {.name = "revert",
       .summary = "Take back a run, a gesture or a member's recent work, however old",
       .required = {map_argument},
       .optional = {run_option, gesture_option, member_option, since_option},
       .switches = {bring_back_switch, dry_run_switch, json_switch},
       .details = "Members may revert their own work, and admins anybody's. Other work stays as it is.\n"
                  "A date is in local time, unless it ends in UTC, Z or an offset such as +02:00.",
       .examples = {"cotile revert coast --run rivers --dry-run", "cotile revert coast --run rivers",
                    "cotile revert coast --gesture 412 --bring-back",
                    "cotile revert coast --member mapper --since 2h",
                    "cotile revert coast --member mapper --since '2026-01-31 18:05'"},
       .run = revert},
  };
}

}  // namespace cotile::cli
