#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace history_topic {

constexpr std::uint32_t limit_default = 50;

std::uint32_t read_limit(std::string_view text) {
  const std::int32_t limit = read_integer(text);
  if (limit < 1) throw UsageError(fmt::format("{} is not a whole number from 1.", quote(text)));
  return static_cast<std::uint32_t>(limit);
}

constexpr Parameter author_option{"--author", "NAME", "Only this member's", read_name};
constexpr Parameter limit_option{"--limit", "N", "At most this many. Default: 50", read_limit};
constexpr Parameter before_option{"--before", "ID", "Only those older than this gesture", read_id};
constexpr Parameter corner_option{"--corner", "X,Y", "This corner of each layer, and the objects on it",
                                  read_point};
constexpr Parameter object_option{"--object", "ID", "As `cotile object list` shows it", read_id};
constexpr Switch runs_switch{"--runs", "Only named runs"};

std::string what_of(const v1::Gesture& gesture) {
  return gesture.run().empty() ? spelled(gesture.action()) : "run " + gesture.run();
}

std::string state_of(const v1::Gesture& gesture) {
  const std::string state = spelled(v1::Gesture::State_Name(gesture.state()));
  return gesture.reverted_by().empty() ? state : fmt::format("{} by {}", state, gesture.reverted_by());
}

void print_timeline(const v1::Timeline& timeline) {
  Table table{{"GESTURE", "STARTED", "AUTHOR", "WHAT", "EDITS", "CORNERS", "OBJECTS", "STATE", "SUMMARY"}};
  for (const v1::Gesture& gesture : timeline.gestures()) {
    table.push_back({std::to_string(gesture.id()), time_text(gesture.started_ms()), gesture.author_name(),
                     what_of(gesture), std::to_string(gesture.edits()), std::to_string(gesture.corners()),
                     std::to_string(gesture.objects()), state_of(gesture), gesture.summary()});
  }
  print_table(table);
  flush_output();
  if (timeline.more() && !timeline.gestures().empty()) {
    note(
        fmt::format("There is more: add --before {}, or raise --limit.", timeline.gestures().rbegin()->id()));
  } else if (timeline.folded_through() != 0) {
    note(fmt::format("Gestures up to {} are past the server's retention limit.", timeline.folded_through()));
  }
}

void list_gestures(const Arguments& arguments, bool only_runs) {
  const HistoryQuery query{.author = arguments.find(author_option).value_or(""),
                           .only_runs = only_runs,
                           .before = arguments.find(before_option).value_or(0),
                           .limit = arguments.find(limit_option).value_or(limit_default)};
  const v1::Timeline timeline = Api(arguments.endpoint()).history(arguments[map_argument], query);
  if (arguments.has(json_switch)) return print_line(to_json(timeline));
  print_timeline(timeline);
}

void list_history(const Arguments& arguments) {
  list_gestures(arguments, arguments.has(runs_switch));
}

void list_runs(const Arguments& arguments) {
  list_gestures(arguments, true);
}

std::vector<std::string> row_of(const Outline& outline, const v1::Blame::Entry& entry) {
  const Layer* layer = outline.find(LayerId{entry.layer()});
  std::vector<std::string> row{layer != nullptr ? layer->name : "a removed layer",
                               entry.object() == 0 ? "-" : std::to_string(entry.object())};
  const v1::Gesture& gesture = entry.gesture();
  if (entry.has_gesture()) {
    row.insert(row.end(), {std::to_string(gesture.id()), time_text(gesture.started_ms()),
                           gesture.author_name(), what_of(gesture), gesture.summary()});
  } else {
    row.insert(row.end(), {"-", "-", "-", "as the history begins", ""});
  }
  return row;
}

void print_blame(const Arguments& arguments) {
  if (arguments.has(corner_option) == arguments.has(object_option)) {
    throw UsageError("Give either --corner or --object.");
  }
  const Api api(arguments.endpoint());
  const std::string map = arguments[map_argument];
  const v1::Blame blame = arguments.has(corner_option)
                              ? api.blame(map, point_from<Corner>(arguments[corner_option]))
                              : api.blame(map, ObjectId{arguments[object_option]});
  if (arguments.has(json_switch)) return print_line(to_json(blame));
  const Outline outline = connect(arguments).outline();
  Table table{{"LAYER", "OBJECT", "GESTURE", "STARTED", "AUTHOR", "WHAT", "SUMMARY"}};
  for (const v1::Blame::Entry& entry : blame.entries()) table.push_back(row_of(outline, entry));
  print_table(table);
}

}  // namespace history_topic

Commands history_commands() {
  using namespace history_topic;
  return {
      {.name = "history",
       .summary = "List who did what to a map, newest first",
       .required = {map_argument},
       .optional = {author_option, limit_option, before_option},
       .switches = {runs_switch, json_switch},
       .details = "Each line is a gesture: one step of undo. `cotile revert --gesture` takes one back.",
       .examples = {"cotile history coast", "cotile history coast --author mapper --limit 10"},
       .run = list_history},
      {.name = "runs",
       .summary = "List the named runs with their authors, times and sizes",
       .required = {map_argument},
       .optional = {author_option, limit_option, before_option},
       .switches = {json_switch},
       .examples = {"cotile runs coast", "cotile runs coast --json | jq -r '.gestures[].run'"},
       .run = list_runs},
      {.name = "blame",
       .summary = "Show who last changed a spot or an object, and when",
       .required = {map_argument},
       .optional = {corner_option, object_option},
       .switches = {json_switch},
       .details = "The topmost comes first. Gestures that were undone or reverted do not count.",
       .examples = {"cotile blame coast --corner 20,15", "cotile blame coast --object 4107"},
       .run = print_blame},
  };
}

}  // namespace cotile::cli
