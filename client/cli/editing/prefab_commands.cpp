#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace prefab_topic {

constexpr Parameter name_argument{"NAME", "", "The prefab's name", read_text};
constexpr Parameter rect_option{"--rect", "X,Y,W,H", "The cells to save", read_rect};
constexpr Parameter cell_option{"--cell", "X,Y", "Where its top left lands", read_point};

void add_prefab(const Arguments& arguments) {
  apply_edit(arguments,
             edit::add_prefab(arguments[name_argument], rect_from<CellRect>(arguments[rect_option])));
}

void place_prefab(const Arguments& arguments) {
  apply_edit(arguments,
             edit::place_prefab(arguments[name_argument], point_from<Cell>(arguments[cell_option])));
}

void rename_prefab(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_rename_prefab()->set_prefab(arguments[name_argument]);
  change.mutable_rename_prefab()->set_name(arguments[new_name_option]);
  apply_edit(arguments, change);
}

void remove_prefab(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_remove_entry()->set_prefab(arguments[name_argument]);
  apply_edit(arguments, change);
}

}  // namespace prefab_topic

Commands prefab_commands() {
  using namespace prefab_topic;
  return {
      {.name = "prefab add",
       .summary = "Save a piece of a map to the library, to stamp it anywhere",
       .required = {map_argument, name_argument, rect_option},
       .details = "It takes the terrain, tiles and objects of all layers, hidden ones too.",
       .examples = {"cotile prefab add game/town inn --rect 10,10,6,5"},
       .run = add_prefab},
      {.name = "prefab place",
       .summary = "Put down a copy of a prefab",
       .required = {map_argument, name_argument, cell_option},
       .details =
           "Each part goes to the layer with the name that it came from, which is added if it is missing.",
       .examples = {"cotile prefab place game/village inn --cell 30,12"},
       .run = place_prefab},
      {.name = "prefab change",
       .summary = "Rename a prefab",
       .required = {map_argument, name_argument, new_name_option},
       .examples = {"cotile prefab change game/ inn --name tavern"},
       .run = rename_prefab},
      {.name = "prefab remove",
       .summary = "Remove a prefab, and leave its copies",
       .required = {map_argument, name_argument},
       .examples = {"cotile prefab remove game/ inn"},
       .run = remove_prefab},
  };
}

}  // namespace cotile::cli
