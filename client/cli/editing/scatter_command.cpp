#include <string>
#include <vector>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/stroke_options.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace scatter_topic {

using namespace stroke_options;

struct Weighted {
  std::string name;
  double weight = 1;
};

// NAME or NAME=WEIGHT.
Weighted read_weighted(std::string_view text) {
  const std::size_t sign = text.rfind('=');
  if (sign == std::string_view::npos) return {read_name(text)};
  return {read_name(text.substr(0, sign)), read_number(text.substr(sign + 1))};
}

constexpr Parameter sprite_option{"--sprite", "NAME[=WEIGHT]", "May be given many times", read_weighted,
                                  repeats};
constexpr Parameter tileset_option{"--tileset", "NAME", "The tileset of each --tile", read_text};
constexpr Parameter tile_option{"--tile", "N[=WEIGHT]", "From 0, as in Tiled. May be given many times",
                                read_weighted, repeats};
constexpr Parameter density_option{"--density", "SHARE", "The chance for each cell, up to 1. Default: 0.2",
                                   read_number};
constexpr Parameter spacing_option{"--spacing", "PX", "The least distance between two. Default: 0",
                                   read_number};
constexpr Parameter on_option{"--on", "TERRAIN", "Only on this terrain. May be given many times", read_name,
                              repeats};
constexpr Parameter seed_option{"--seed", "N", "Another number gives another pattern. Default: 0", read_id};
constexpr Switch flips_switch{"--flips", "Mirror half of them"};
constexpr Switch erase_switch{"--erase", "Take away what this scatter could have placed"};

v1::Edit scatter_of(const Arguments& arguments, const Outline& outline) {
  edit::Decoration decoration{.spacing = arguments.find(spacing_option).value_or(0),
                              .flips = arguments.has(flips_switch),
                              .terrains = arguments.all(on_option),
                              .seed = arguments.find(seed_option).value_or(0)};
  if (const auto density = arguments.find(density_option)) decoration.density = *density;
  for (const auto& [name, weight] : arguments.all(sprite_option)) decoration.sprites[name] += weight;
  v1::Edit change = edit::scatter(decoration, {});
  v1::Scatter& scatter = *change.mutable_scatter();
  *scatter.mutable_stroke() = stroke_of(arguments);
  scatter.set_erase(arguments.has(erase_switch));
  for (const auto& [number, weight] : arguments.all(tile_option)) {
    v1::Scatter::Item& item = *scatter.add_items();
    item.set_tile(raw(tile_named(outline, arguments[tileset_option], read_position(number))));
    item.set_weight(weight);
  }
  return change;
}

// The server takes a scatter of up to 128 x 128 cells.
std::vector<CellRect> parts_of(CellRect cells) {
  constexpr std::int32_t side = 128;
  std::vector<CellRect> parts;
  for (std::int32_t y = cells.y; y < cells.bottom(); y += side) {
    for (std::int32_t x = cells.x; x < cells.right(); x += side)
      parts.push_back(intersection(cells, {x, y, side, side}));
  }
  return parts;
}

void scatter(const Arguments& arguments) {
  if (!arguments.has(sprite_option) && !arguments.has(tile_option))
    throw UsageError("Give --sprite or --tile.");
  if (arguments.has(tile_option) != arguments.has(tileset_option))
    throw UsageError("Give --tile and --tileset together.");
  if (arguments.has(cell_option) == arguments.has(rect_option))
    throw UsageError("Say where with either --cell or --rect.");
  Bot bot = connect(arguments);
  const Outline outline = bot.outline();
  v1::Edit change = scatter_of(arguments, outline);
  if (arguments.has(cell_option)) {
    apply_edit(bot, change);
    return;
  }
  const std::vector<CellRect> parts = parts_of(cells_on_map(arguments[rect_option], outline.bounds));
  apply_edit(bot, edit::begin());
  for (const CellRect part : parts) {
    *change.mutable_scatter()->mutable_stroke()->mutable_rect() = to_message(part);
    apply_edit(bot, change);
  }
  apply_edit(bot, edit::end());
}

}  // namespace scatter_topic

Commands scatter_commands() {
  using namespace scatter_topic;
  return {
      {.name = "scatter",
       .summary = "Strew sprites or tiles at random",
       .required = {map_argument},
       .optional = {sprite_option, tileset_option, tile_option, rect_option, cell_option, size_option,
                    shape_option, to_option, density_option, spacing_option, on_option, seed_option,
                    layer_option},
       .switches = {flips_switch, erase_switch},
       .details =
           "It makes objects on the lowest scenery layer. With a tile layer as --layer, it stamps tiles.\n"
           "The same seed gives the same pattern, so running it again adds nothing. It is one step of undo.",
       .examples =
           {"cotile scatter coast --rect 0,0,64,48 --sprite tree=3 --sprite bush --on grass --spacing 40",
            "cotile scatter coast --cell 30,20 --size 9 --sprite tree --erase"},
       .run = scatter},
  };
}

}  // namespace cotile::cli
