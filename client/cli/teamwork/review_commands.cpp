#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/files.hpp"
#include "client/cli/output.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace {
namespace review_topic {

v1::MergeFork::Side read_side(std::string_view text) {
  if (text != "fork" && text != "map")
    throw UsageError(fmt::format("{} is neither fork nor map.", quote(text)));
  return text == "fork" ? v1::MergeFork::FORK : v1::MergeFork::MAP;
}

constexpr Parameter from_option{"--from", "VERSION", "The earlier state. Default: the map as it is",
                                read_name};
constexpr Parameter to_option{"--to", "VERSION", "The later state. Default: the map as it is", read_name};
constexpr Parameter fork_option{"--to-fork", "FORK", "A fork of the map, as the later state", read_name};
constexpr Parameter picture_option{"-o,--output", "PNG",
                                   "Also draw the later state, dimmed where it is the same", read_path};
constexpr Parameter fork_argument{"FORK", "", "A map that was forked or duplicated from another", read_text};
constexpr Parameter prefer_option{"--prefer", "SIDE", "fork or map: whose change wins in each conflict",
                                  read_side};

std::string summary_of(const v1::Difference& difference) {
  return fmt::format("corners: {}, cells: {}, objects: {}", difference.corners(), difference.cells(),
                     difference.objects());
}

Table table_of(const v1::Difference& difference) {
  Table table{{"CHANGE", "KIND", "ID", "NAME", "DETAILS"}};
  for (const v1::Difference::Item& item : difference.items()) {
    std::vector<std::string> details;
    for (const v1::Difference::Field& field : item.fields()) {
      const bool has_values = field.before() != field.after();
      details.push_back(
          has_values ? fmt::format("{} {} -> {}", field.name(), quote(field.before()), quote(field.after()))
                     : field.name());
    }
    table.push_back({spelled(v1::Difference::Item::Change_Name(item.change())), item.kind(),
                     std::to_string(item.id()), item.name(), fmt::to_string(fmt::join(details, ", "))});
  }
  return table;
}

void diff(const Arguments& arguments) {
  if (!arguments.has(from_option) && !arguments.has(to_option) && !arguments.has(fork_option))
    throw UsageError("Say what to compare, as with --from VERSION.");
  const Api api(arguments.endpoint());
  const DiffQuery query{.from = arguments.find(from_option).value_or(""),
                        .to = arguments.find(to_option).value_or(""),
                        .to_fork = arguments.find(fork_option).value_or("")};
  const v1::Difference difference = api.diff(arguments[map_argument], query);
  if (const auto output = arguments.find(picture_option)) {
    const std::string png = api.diff_picture(arguments[map_argument], query);
    write_file(*output, [&](std::ostream& out) { out << png; });
  }
  print_result(arguments, difference, "Changed " + summary_of(difference));
  if (!arguments.has(json_switch) && !difference.items().empty()) print_table(table_of(difference));
  if (difference.abridged()) note("There are more changes than are listed.");
}

// False if someone has got in between since the merge was prepared.
bool apply_merge(const Endpoint& endpoint, const v1::PreparedMerge& prepared) {
  try {
    Bot(endpoint, prepared.map()).apply(edit::merge(prepared.change()));
    return true;
  } catch (const Refused& refused) {
    if (refused.code() != v1::Refusal::CHANGED) throw;
    return false;
  }
}

void merge(const Arguments& arguments) {
  constexpr int tries_max = 10;
  v1::MergeFork request;
  request.set_prefer(arguments.find(prefer_option).value_or(v1::MergeFork::NEITHER));
  for (int tries = 0; tries < tries_max; ++tries) {
    const v1::PreparedMerge prepared =
        Api(arguments.endpoint()).prepare_merge(arguments[fork_argument], request);
    if (!prepared.conflicts().empty()) {
      if (arguments.has(json_switch)) print_line(to_json(prepared));
      for (const v1::Conflict& conflict : prepared.conflicts()) note(conflict.message());
      throw std::runtime_error(
          "Nothing was merged. Choose with --prefer fork or --prefer map, or one by one in the editor.");
    }
    if (prepared.change() == 0) return print_result(arguments, prepared, "The fork has nothing new.");
    if (apply_merge(arguments.endpoint(), prepared))
      return print_result(
          arguments, prepared,
          fmt::format("Merged into {}. Changed {}", prepared.map(), summary_of(prepared.difference())));
  }
  throw std::runtime_error("The map keeps changing, so nothing was merged. Try again.");
}

}  // namespace review_topic
}  // namespace

Commands review_commands() {
  using namespace review_topic;
  return {
      {.name = "diff",
       .summary = "Show what differs between two states of a map",
       .required = {map_argument},
       .optional = {from_option, to_option, fork_option, picture_option},
       .switches = {json_switch},
       .examples = {"cotile diff coast --from playtest",
                    "cotile diff coast --from alpha --to beta -o changes.png"},
       .run = diff},
      {.name = "merge",
       .summary = "Bring a fork's changes into the map that it came from",
       .required = {fork_argument},
       .optional = {prefer_option},
       .switches = {json_switch},
       .details = "It is one step of undo. If there are conflicts, it lists them and changes nothing.",
       .examples = {"cotile merge coast-demo"},
       .run = review_topic::merge},
  };
}

}  // namespace cotile::cli
