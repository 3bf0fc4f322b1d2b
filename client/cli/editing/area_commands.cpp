#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cpp/cotile/sdk/area.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/map/core/limits.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace area_topic {

std::int32_t read_growth(std::string_view text) {
  const std::int32_t cells = read_integer(text);
  if (cells < -map_side_max || cells > map_side_max) {
    throw UsageError(fmt::format("{} is too many: a map has at most {} cells a side.", cells, map_side_max));
  }
  return cells;
}

constexpr Parameter bounds_option{"--bounds", "X,Y,W,H", "The cells that the map is to have", read_rect};
constexpr Parameter left_option{"--left", "N", "Columns to add on the left", read_growth};
constexpr Parameter right_option{"--right", "N", "Columns to add on the right", read_growth};
constexpr Parameter top_option{"--top", "N", "Rows to add at the top", read_growth};
constexpr Parameter bottom_option{"--bottom", "N", "Rows to add at the bottom", read_growth};

constexpr Parameter rect_option{"--rect", "X,Y,W,H", "The cells to copy", read_rect};
constexpr Parameter to_option{"--to", "X,Y", "The cell where their top left lands", read_point};
constexpr Parameter only_layer_option{"--layer", "NAME", "Default: every layer that is shown", read_text};
constexpr Switch cut_switch{"--cut", "Move them instead"};

CellRect with_added_sides(CellRect bounds, const Arguments& arguments) {
  const std::int32_t left = arguments.find(left_option).value_or(0);
  const std::int32_t top = arguments.find(top_option).value_or(0);
  return {bounds.x - left, bounds.y - top, bounds.width + left + arguments.find(right_option).value_or(0),
          bounds.height + top + arguments.find(bottom_option).value_or(0)};
}

void resize(const Arguments& arguments) {
  const bool by_sides = arguments.has(left_option) || arguments.has(right_option) ||
                        arguments.has(top_option) || arguments.has(bottom_option);
  if (by_sides == arguments.has(bounds_option)) {
    throw UsageError("Give either --bounds, or any of --left, --right, --top and --bottom.");
  }
  Bot bot = connect(arguments);
  const CellRect bounds = by_sides ? with_added_sides(bot.outline().bounds, arguments)
                                   : rect_from<CellRect>(arguments[bounds_option]);
  apply_edit(bot, edit::resize(bounds));
  print_line(rect_text(bounds));
}

void copy(const Arguments& arguments) {
  Bot bot = connect(arguments);
  edit::AreaCopy area{.from = rect_from<CellRect>(arguments[rect_option]),
                      .to = point_from<Cell>(arguments[to_option]),
                      .cut = arguments.has(cut_switch)};
  if (const auto name = arguments.find(only_layer_option)) area.layer = layer_named(bot.outline(), *name).id;
  apply_edit(bot, edit::copy_area(area));
}

}  // namespace area_topic

Commands area_commands() {
  using namespace area_topic;
  return {
      {.name = "copy",
       .summary = "Copy or move a rectangle of terrain and tiles with its scenery",
       .required = {map_argument, rect_option, to_option},
       .optional = {only_layer_option},
       .switches = {cut_switch},
       .details = "An object goes along if its centre lies in the rectangle, and keeps its id with --cut.\n"
                  "The whole is one step of undo.",
       .examples = {"cotile copy coast --rect 10,10,8,6 --to 30,12",
                    "cotile copy coast --rect 10,10,8,6 --to 11,10 --cut"},
       .run = copy},
      {.name = "resize",
       .summary = "Move a map's edges and print its new bounds",
       .required = {map_argument},
       .optional = {bounds_option, left_option, right_option, top_option, bottom_option},
       .details = "A negative N takes cells away. Coordinates stay as they are, and what falls outside\n"
                  "shows again if the map grows back.",
       .examples = {"cotile resize coast --left 16 --bottom -4", "cotile resize coast --bounds -16,0,80,44"},
       .run = resize},
  };
}

}  // namespace cotile::cli
