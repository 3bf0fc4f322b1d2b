#include "common/merge/grids.hpp"

#include <set>

#include "common/merge/fields.hpp"

namespace cotile {

const TileLayer& grid_in(const Map& map, LayerId grid, const TileLayer& unpainted) {
  const auto found = map.tiles.find(grid);
  return found == map.tiles.end() || map.outline.find(grid) == nullptr ? unpainted : found->second;
}

GridDifference grid_difference(const TileLayer& one, const TileLayer& other, const Outline& outline) {
  std::set<ChunkPosition> positions;
  for (const TileLayer* grid : {&one, &other}) {
    for (const auto& [position, chunk] : grid->chunks()) positions.insert(position);
  }
  GridDifference found;
  for (const ChunkPosition position : positions) {
    const Chunk& first = one.chunk(position);
    const Chunk& second = other.chunk(position);
    if (&first == &second || first == second) continue;
    const bool has_same_tiles = first.overrides() == second.overrides();
    // The corners on the far borders count as the neighbours'.
    for_each_point(cells_of(position), [&](Cell cell) {
      const Cell inside = within(position, cell);
      const Corner corner{inside.x, inside.y};
      if (first.at(corner) != second.at(corner)) found.corners.push_back({cell.x, cell.y});
      if (has_same_tiles) return;
      const Tile tile = first.tile_at(inside);
      const Tile next = second.tile_at(inside);
      if (tile != next && current_number(outline, tile) != current_number(outline, next))
        found.tiles.push_back(cell);
    });
  }
  return found;
}

void set_corner(TileLayer& grid, Corner corner, TerrainId terrain) {
  if (grid.at(corner) == terrain) return;
  for_each_point(chunks_touching({corner.x - 1, corner.y - 1, 2, 2}),
                 [&](ChunkPosition position) { grid.edit(position).set(within(position, corner), terrain); });
}

void set_tile(TileLayer& grid, Cell cell, Tile tile) {
  if (grid.tile_at(cell) != tile) grid.edit(chunk_holding(cell)).set(within(chunk_holding(cell), cell), tile);
}

}  // namespace cotile
