#include "client/cli/editing/stroke_options.hpp"

#include <algorithm>
#include <array>

namespace cotile::cli::stroke_options {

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

}  // namespace cotile::cli::stroke_options
