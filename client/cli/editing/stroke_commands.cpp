
#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/stroke_options.hpp"

namespace cotile::cli {
namespace stroke_topic {

using namespace stroke_options;

void paint(const Arguments& arguments) {
  v1::Edit edit;
  *edit.mutable_paint() = stroke_of(arguments);
  apply_edit(arguments, edit);
}

void erase(const Arguments& arguments) {
  v1::Edit edit;
  *edit.mutable_erase() = stroke_of(arguments);
  apply_edit(arguments, edit);
}

}  // namespace stroke_topic

Commands stroke_commands() {
  using namespace stroke_topic;
  const std::vector<AnyParameter> place{cell_option, corner_option, rect_option, fill_option,
                                        size_option, shape_option,  to_option,   layer_option};
  std::vector<AnyParameter> place_and_terrain = place;
  place_and_terrain.emplace_back(terrain_option);
  const std::string details =
      "Give exactly one of --cell, --corner, --rect and --fill. Parts beyond the map's edge are clipped,\n"
      "and a stroke that covers no corner of the map is refused. A corner terrain goes on all four corners "
      "of a cell.";
  return {
      {.name = "paint",
       .summary = "Paint terrain with a brush, a rectangle or a fill",
       .required = {map_argument, terrain_option},
       .optional = place,
       .details = details,
       .examples = {"cotile paint coast --terrain grass --cell 30,20 --size 15 --shape circle",
                    "cotile paint coast --terrain dirt --corner 25,20 --to 35,22 --size 2",
                    "cotile paint coast --terrain stone --rect 28,15,4,3",
                    "cotile paint coast --terrain sand --fill 0,0"},
       .run = paint},
      {.name = "erase",
       .summary = "Set corners back to the layer's base terrain, or take away a cell terrain",
       .required = {map_argument},
       .optional = place_and_terrain,
       .details = details + "\nWith --terrain, it takes away that cell terrain and leaves the corners.",
       .examples = {"cotile erase coast --cell 30,20", "cotile erase coast --corner -1,5 --size 6",
                    "cotile erase coast --terrain wood-fence --rect 28,15,4,3"},
       .run = erase},
  };
}

}  // namespace cotile::cli
