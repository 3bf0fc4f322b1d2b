#include "common/map/tools/cell_strokes.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "common/map/tools/fill.hpp"

namespace cotile {
namespace {

// Those in the smallest rectangle round the cells, and `margin` cells beyond.
std::vector<Override> overrides_near(const Footprint& cells, const TileLayer& layer, std::int32_t margin) {
  CellRect extent;
  for (const Span& span : cells) extent = united(extent, {span.begin, span.y, span.end - span.begin, 1});
  return extent.empty() ? std::vector<Override>() : overrides_in(layer, grown(extent, margin));
}

std::vector<Override> tiles_under(const Footprint& cells, const TileLayer& layer) {
  std::vector<Override> tiles = overrides_near(cells, layer, 0);
  if (tiles.empty()) return tiles;
  Footprint painted = cells;
  std::erase_if(painted, [](const Span& span) { return span.terrain == no_terrain; });
  std::erase_if(tiles, [&](Override present) { return !covers(painted, {present.cell.x, present.cell.y}); });
  return tiles;
}

bool is_on_or_beside(const Footprint& cells, Cell cell) {
  const auto is_covered = [&](Cell step) { return covers(cells, {cell.x + step.x, cell.y + step.y}); };
  return is_covered({}) || std::ranges::any_of(neighbour_steps, is_covered);
}

}  // namespace

void add_cell(Footprint& footprint, Cell cell, TerrainId terrain) {
  append(footprint, {cell.y, cell.x, cell.x + 1, terrain});
}

std::optional<Footprint> cell_footprint_of(const Stroke& stroke, const TileLayer& grid, CellRect bounds) {
  const auto& [tool, brush, x, y, to_x, to_y] = stroke;
  const CornerRect points{bounds.x, bounds.y, bounds.width, bounds.height};
  if (tool == StrokeTool::fill) return fill_footprint(grid, {x, y}, brush.terrain, points);
  if (tool != StrokeTool::rectangle) return brush_footprint(brush, Corner{x, y}, Corner{to_x, to_y}, points);
  const CellRect cells{std::min(x, to_x), std::min(y, to_y), std::abs(to_x - x) + 1, std::abs(to_y - y) + 1};
  return rectangle_footprint(cells, brush.terrain,
                             intersection(points, {cells.x, cells.y, cells.width, cells.height}));
}

Footprint part_holding(TerrainId terrain, const Footprint& cells, const TileLayer& grid) {
  Footprint part;
  for (const Span& span : cells) {
    for (Cell cell{span.begin, span.y}; cell.x < span.end;) {
      const ChunkPosition position = chunk_holding(cell);
      const Chunk& chunk = grid.chunk(position);
      for (const std::int32_t end = std::min(span.end, cells_of(position).right()); cell.x < end; ++cell.x) {
        if (chunk.at(within(position, Corner{cell.x, cell.y})) == terrain) add_cell(part, cell, span.terrain);
      }
    }
  }
  return part;
}

TileWrite displaced_by(const TileWrite& write, const Map& map) {
  const LayerId layer = owner_of(write.layer);
  if (is_cell_grid(write.layer)) {
    TileWrite removal{layer, {.tiles = tiles_under(write.edit.corners, map.tiles.at(layer))}};
    for (Override& tile : removal.edit.tiles) tile.tile = derived_tile;
    return removal;
  }
  TileWrite removal{cell_grid_of(layer)};
  const TileLayer& grid = map.cell_grid(layer);
  for (const auto [cell, tile] : write.edit.tiles) {
    if (tile != derived_tile && grid.at(Corner{cell.x, cell.y}) != no_terrain)
      add_cell(removal.edit.corners, cell, no_terrain);
  }
  return removal;
}

void for_each_chunk(const TileWrite& write, const Map& map,
                    const std::function<void(ChunkPosition, Runs)>& visit) {
  if (!is_cell_grid(write.layer)) return for_each_chunk(write.edit, visit);
  const Footprint& cells = write.edit.corners;
  std::vector<Override> ended = overrides_near(cells, map.cell_grid(write.layer), 1);
  std::erase_if(ended, [&](Override present) { return !is_on_or_beside(cells, present.cell); });
  if (ended.empty() && write.edit.tiles.empty()) return for_each_chunk(cells, visit);

  std::map<std::pair<std::int32_t, std::int32_t>, Tile> by_row;
  for (const auto [cell, tile] : ended) by_row[{cell.y, cell.x}] = ended_override;
  for (const auto [cell, tile] : write.edit.tiles) {
    const bool is_variant = tile != ended_override && tile != derived_tile && covers(cells, {cell.x, cell.y});
    if (is_variant) by_row[{cell.y, cell.x}] = Tile{raw(tile) | variant_bit};
  }
  TileEdit edit{cells};
  for (const auto& [place, tile] : by_row) edit.tiles.push_back({{place.second, place.first}, tile});
  for_each_chunk(edit, visit);
}

}  // namespace cotile
