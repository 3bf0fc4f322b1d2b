#include <algorithm>
#include <array>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"

namespace cotile::cli {
namespace stroke_topic {

constexpr Parameter cell_option{"--cell", "X,Y", "The cell brush, which sets all four corners of each cell",
                                read_point};
constexpr Parameter corner_option{"--corner", "X,Y", "The corner brush", read_point};
constexpr Parameter rect_option{"--rect", "X,Y,W,H", "Every corner of these cells", read_rect};
constexpr Parameter fill_option{"--fill", "X,Y", "This corner, and all of its terrain that is joined to it",
                                read_point};
constexpr Parameter size_option{"--size", "N", "The brush's width, 1 to 1024. Default: 1", read_integer};
constexpr Parameter shape_option{"--shape", "SHAPE", "square (the default), circle or diamond",
                                 read_enum<v1::Stroke::Shape>};
constexpr Parameter to_option{"--to", "X,Y", "Drag the brush in a straight line to here", read_point};

v1::Stroke stroke_of(const Arguments& arguments) {
  const std::array places{arguments.has(cell_option), arguments.has(corner_option),
                          arguments.has(rect_option), arguments.has(fill_option)};
  if (std::ranges::count(places, true) != 1) {
    throw UsageError("Say where with exactly one of --cell, --corner, --rect and --fill.");
  }
  const bool brush = arguments.has(cell_option) || arguments.has(corner_option);
  if (!brush && (arguments.has(size_option) || arguments.has(shape_option) || arguments.has(to_option))) {
    throw UsageError("--size, --shape and --to describe a brush. Use them with --cell or --corner.");
  }

  v1::Stroke stroke;
  stroke.set_terrain(arguments.find(terrain_option).value_or(""));
  stroke.set_layer(arguments.find(layer_option).value_or(""));
  if (arguments.has(cell_option)) *stroke.mutable_cell() = arguments[cell_option];
  if (arguments.has(corner_option)) *stroke.mutable_corner() = arguments[corner_option];
  if (arguments.has(rect_option)) *stroke.mutable_rect() = arguments[rect_option];
  if (arguments.has(fill_option)) *stroke.mutable_fill() = arguments[fill_option];
  if (arguments.has(size_option)) stroke.set_size(arguments[size_option]);
  if (arguments.has(shape_option)) stroke.set_shape(arguments[shape_option]);
  if (arguments.has(to_option)) *stroke.mutable_to() = arguments[to_option];
  return stroke;
}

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
  const std::string details =
      "Give exactly one of --cell, --corner, --rect and --fill. Parts beyond the map's edge are clipped,\n"
      "and a stroke that covers no corner of the map is refused.";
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
       .summary = "Set corners back to the layer's base terrain",
       .required = {map_argument},
       .optional = place,
       .details = details,
       .examples = {"cotile erase coast --cell 30,20", "cotile erase coast --corner -1,5 --size 6"},
       .run = erase},
  };
}

}  // namespace cotile::cli
