#include <iterator>
#include <mutex>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/progress.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/csv/csv.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::cli {
namespace read_topic {

constexpr Parameter rect_option{"--rect", "X,Y,W,H", "Only these cells. Default: all", read_rect};

// Covers any map, wherever a resize moves its bounds.
constexpr CellRect everywhere{-coordinate_max, -coordinate_max, 2 * coordinate_max, 2 * coordinate_max};

LayerId chosen_layer(const Arguments& arguments, const Outline& outline) {
  return layer_named(outline, arguments.find(layer_option).value_or(""), LayerKind::tiles).id;
}

TerrainId chosen_terrain(const Arguments& arguments, const Outline& outline) {
  const Terrain& terrain = terrain_named(outline, arguments[terrain_option]);
  if (!terrain.is_on_cells()) return terrain.id;
  throw Refused(v1::Refusal::INVALID,
                "{} lies on cells, and has no corner masks. `cotile cells` prints where it is.",
                quote(terrain.name));
}

void print_masks(const Arguments& arguments) {
  Bot bot = connect(arguments);
  const Outline outline = bot.outline();
  const LayerId layer = chosen_layer(arguments, outline);
  const TerrainId terrain = chosen_terrain(arguments, outline);
  const CellRect cells = cells_on_map(arguments.find(rect_option), outline.bounds);
  bot.subscribe(cells);
  const TileLayer tiles = bot.confirmed().tiles.at(layer);
  bot.close();

  constexpr std::string_view hex_digits = "0123456789ABCDEF";
  Progress progress("rows printed", cells.height);
  for (std::int32_t y = cells.y; y < cells.bottom(); ++y) {
    std::string line;
    for (std::int32_t x = cells.x; x < cells.right(); ++x)
      line += hex_digits[mask_of(tiles.at(Cell{x, y}), terrain)];
    print_line(line);
    progress.show_beside_output(y - cells.y);
  }
}

void print_grid(const Arguments& arguments, bool of_cells) {
  Bot bot = connect(arguments);
  const Outline outline = bot.outline();
  const LayerId layer = chosen_layer(arguments, outline);
  const LayerId grid = of_cells ? cell_grid_of(layer) : layer;
  const CellRect cells = cells_on_map(arguments.find(rect_option), outline.bounds);
  bot.subscribe(cells);
  const Map map = bot.confirmed();
  bot.close();

  Progress progress("rows printed", points_of(grid, cells).height);
  std::int64_t rows = 0;
  write_csv(map, grid, cells, [&](std::string_view line) {
    print_line(line);
    progress.show_beside_output(++rows);
  });
}

struct Watched {
  LayerId layer;
  TerrainId terrain;
  CellRect cells;
};

// The cells whose mask changed, as comma-separated JSON objects.
std::string changed_masks(const Watched& watched, CellRect bounds, const Changes& changes) {
  std::string list;
  for (const ChunkChange& change : changes.chunks) {
    if (change.layer != watched.layer) continue;
    const CellRect chunk = cells_of(change.position);
    for_each_point(intersection(chunk, intersection(watched.cells, bounds)), [&](Cell cell) {
      const Cell in_chunk{cell.x - chunk.x, cell.y - chunk.y};
      const Mask mask = mask_of(change.after->at(in_chunk), watched.terrain);
      if (mask == mask_of(change.before->at(in_chunk), watched.terrain)) return;
      if (!list.empty()) list += ',';
      fmt::format_to(std::back_inserter(list), R"({{"x":{},"y":{},"mask":{}}})", cell.x, cell.y, mask);
    });
  }
  return list;
}

void print_cells(std::string_view list) {
  print_line(fmt::format(R"({{"cells":[{}]}})", list));
  flush_output();
}

void watch(const Arguments& arguments) {
  std::mutex mutex;
  std::optional<Watched> announced;  // Set once subscribed. Earlier updates only load the map.
  const auto on_update = [&](const Map& map, const Changes& changes, bool /*complete*/) {
    const std::scoped_lock lock(mutex);
    if (!announced) return;
    const std::string list = changed_masks(*announced, map.outline.bounds, changes);
    if (!list.empty()) print_cells(list);
  };
  Bot bot = connect(arguments, {.on_update = on_update, .patience = std::chrono::milliseconds::max()});

  const Outline outline = bot.outline();
  const Watched watched{.layer = chosen_layer(arguments, outline),
                        .terrain = chosen_terrain(arguments, outline),
                        .cells = arguments.has(rect_option)
                                     ? cells_on_map(arguments.find(rect_option), outline.bounds)
                                     : everywhere};
  bot.subscribe(watched.cells);
  {
    const std::scoped_lock lock(mutex);
    print_cells("");
    announced = watched;
  }
  bot.wait();
}

}  // namespace read_topic

Commands read_commands() {
  using namespace read_topic;
  return {
      {.name = "watch",
       .summary = "Print a terrain's masks as they change, in JSON Lines",
       .required = {map_argument, terrain_option},
       .optional = {rect_option, layer_option},
       .details = "Prints {\"cells\":[]} once subscribed, then {\"cells\":[{\"x\":2,\"y\":3,\"mask\":8}]} "
                  "for each change.\n"
                  "After a break it reconnects, and prints the cells that changed meanwhile.",
       .examples = {"cotile watch coast --terrain grass",
                    "cotile watch coast --terrain water --rect 0,0,20,15"},
       .run = watch},
      {.name = "masks",
       .summary = "Print a terrain's masks, one hex digit for each cell",
       .required = {map_argument, terrain_option},
       .optional = {rect_option, layer_option, version_option},
       .details = "A mask adds up the cell's corners that hold the terrain:\n"
                  "1 top left, 2 top right, 4 bottom left, 8 bottom right.",
       .examples = {"cotile masks coast --terrain grass --rect 20,10,20,20"},
       .run = print_masks},
      {.name = "corners",
       .summary = "Print each corner's terrain as CSV",
       .required = {map_argument},
       .optional = {rect_option, layer_option, version_option},
       .details =
           "One line for each row of corners, with no header. A corner without terrain is an empty field.",
       .examples = {"cotile corners coast > coast.csv"},
       .run = [](const Arguments& arguments) { print_grid(arguments, /*of_cells=*/false); }},
      {.name = "cells",
       .summary = "Print each cell's terrain as CSV",
       .required = {map_argument},
       .optional = {rect_option, layer_option, version_option},
       .details = "As `cotile corners`, for the terrains that lie on cells, such as walls and fences.",
       .examples = {"cotile cells coast --rect 20,10,20,20"},
       .run = [](const Arguments& arguments) { print_grid(arguments, /*of_cells=*/true); }},
  };
}

}  // namespace cotile::cli
