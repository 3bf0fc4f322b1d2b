#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/teamwork/lock_text.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace lock_topic {

constexpr Parameter rect_option{"--rect", "X,Y,W,H", "These cells, with their corners. Default: all",
                                read_rect};
constexpr Parameter only_layer_option{"--layer", "NAME", "Default: every layer", read_name};
constexpr Parameter note_option{"--note", "TEXT", "Tells your teammates why", read_text};
constexpr Parameter id_argument{"ID", "", "As `lock add` printed it, or `lock list` shows it", read_id};

std::string layer_text(const Outline& outline, const Lock& lock) {
  if (!lock.layer) return "every layer";
  const Layer* layer = outline.find(*lock.layer);
  return layer != nullptr ? layer->name : "a removed layer";
}

void add_lock(const Arguments& arguments) {
  const std::optional<v1::Rect> rect = arguments.find(rect_option);
  const std::string layer = arguments.find(only_layer_option).value_or("");
  if (!rect && layer.empty()) throw UsageError("Say what to lock: give --rect, --layer or both.");
  v1::Edit change = rect ? edit::lock(rect_from<CellRect>(*rect), layer) : edit::lock_layer(layer);
  change.mutable_lock()->set_note(arguments.find(note_option).value_or(""));
  const std::uint64_t id = raw(apply_edit(arguments, change).lock);
  print_line(arguments.has(json_switch) ? fmt::format(R"({{"id":"{}"}})", id) : std::to_string(id));
}

void list_locks(const Arguments& arguments) {
  const Outline outline = connect(arguments).outline();
  if (arguments.has(json_switch)) {
    std::vector<std::string> locks;
    locks.reserve(outline.locks.size());
    for (const Lock& lock : outline.locks) locks.push_back(to_json(to_message(lock)));
    print_line(fmt::format(R"({{"locks":[{}]}})", fmt::join(locks, ",")));
    return;
  }
  Table table{{"ID", "OWNER", "CELLS", "LAYER", "NOTE"}};
  for (const Lock& lock : outline.locks) {
    table.push_back({std::to_string(raw(lock.id)), lock.owner_name,
                     lock.cells ? rect_text(*lock.cells) : "all", layer_text(outline, lock), lock.note});
  }
  print_table(table);
}

void remove_lock(const Arguments& arguments) {
  apply_edit(arguments, edit::unlock(LockId{arguments[id_argument]}));
}

}  // namespace lock_topic

std::string lock_text(const Outline& outline, const Lock& lock) {
  using namespace lock_topic;
  const std::string cells = lock.cells ? "cells " + rect_text(*lock.cells) : "all";
  return fmt::format("{} by {}: {} of {}{}", raw(lock.id), lock.owner_name, cells, layer_text(outline, lock),
                     lock.note.empty() ? "" : ", " + quote(lock.note));
}

Commands lock_commands() {
  using namespace lock_topic;
  return {
      {.name = "lock add",
       .summary = "Keep others out of a rectangle or a layer, and print the lock's id",
       .required = {map_argument},
       .optional = {rect_option, only_layer_option, note_option},
       .switches = {json_switch},
       .details =
           "Others' edits leave it out, and their undo, revert or restore is refused if it reaches in.",
       .examples = {"cotile lock add coast --rect 16,10,8,8 --note 'laying out the village'",
                    "cotile lock add coast --layer roads"},
       .run = add_lock},
      {.name = "lock list",
       .summary = "List a map's locks",
       .required = {map_argument},
       .switches = {json_switch},
       .examples = {"cotile lock list coast"},
       .run = list_locks},
      {.name = "lock remove",
       .summary = "Lift a lock: your own, or as an admin anybody's",
       .required = {map_argument, id_argument},
       .examples = {"cotile lock remove coast 12"},
       .run = remove_lock},
  };
}

}  // namespace cotile::cli
