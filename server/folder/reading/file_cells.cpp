#include "server/folder/reading/file_cells.hpp"

#include "common/formats/tiled/stack.hpp"
#include "common/merge/fields.hpp"
#include "common/merge/grids.hpp"
#include "server/folder/writing/baking.hpp"

namespace cotile::folder {
namespace {

using Baked = stored::FileRecord::BakedTile;

Tile tile_in(const TileLayer& file, Cell cell) {
  const Tile tile = file.tile_at(cell);
  return tile == derived_tile ? no_tile : tile;
}

// Null for any other tile.
const Baked* baked_in(const TileLayer& file, Cell cell, const stored::FileRecord& record) {
  const std::uint32_t index = number_of(tile_in(file, cell)) - first_baked_number;
  return std::cmp_less(index, record.baked_size()) ? &record.baked(static_cast<int>(index)) : nullptr;
}

std::array<Corner, 4> corners_round(Cell cell) {
  return {{{cell.x, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y + 1}, {cell.x + 1, cell.y + 1}}};
}

// The terrain that an import of the file's layer would find.
void put_terrain_of_sets(Map& map, const Layer& layer, const std::vector<Cell>& changed,
                         const TileLayer& file, const stored::FileRecord& record) {
  tiled::Tiles tiles;
  for_each_point(map.outline.bounds, [&](Cell cell) {
    tiles.push_back(baked_in(file, cell, record) != nullptr ? no_tile : tile_in(file, cell));
  });
  const auto found = tiled::LayerConverter(map.outline, {}).to_grids(layer, std::span(&tiles, 1), {}).value();
  for (const Cell cell : changed) {
    set_corner(map.tiles.at(cell_grid_of(layer.id)), {cell.x, cell.y},
               found.cells.at(Corner{cell.x, cell.y}));
    for (const Corner corner : corners_round(cell)) {
      bool is_beside_baked = false;
      for_each_point(CellRect{corner.x - 1, corner.y - 1, 2, 2}, [&](Cell near) {
        is_beside_baked = is_beside_baked || baked_in(file, near, record) != nullptr;
      });
      if (!is_beside_baked) set_corner(map.tiles.at(layer.id), corner, found.corners.at(corner));
    }
  }
}

void put_baked_terrain(Map& map, const Layer& layer, Cell cell, const Baked& baked, std::uint32_t flips) {
  CellCorners terrains{};
  std::ranges::transform(baked.corners().substr(0, terrains.size()), terrains.begin(),
                         [](char id) { return static_cast<TerrainId>(id); });
  terrains = tiled::flipped(terrains, flips);
  for (std::size_t index = 0; index < terrains.size(); ++index)
    set_corner(map.tiles.at(layer.id), corners_round(cell).at(index), terrains.at(index));
  set_corner(map.tiles.at(cell_grid_of(layer.id)), {cell.x, cell.y},
             static_cast<TerrainId>(baked.cell_terrain()));
  for (const Baked::Part& part : baked.parts()) {
    const bool lies_under_cell_terrain =
        part.tile() != 0 && &part == &baked.parts(0) && terrains == CellCorners{};
    if (lies_under_cell_terrain && baked.parts_size() > 1)
      set_tile(map.tiles.at(layer.id), cell, Tile{part.tile()});
  }
}

// Adds an override wherever the terrain gives another tile than the file has.
void keep_look_of_file(Map& map, const Layer& layer, const std::vector<Cell>& changed, const TileLayer& file,
                       const stored::FileRecord& record) {
  std::vector<bool> is_near(static_cast<std::size_t>(map.outline.bounds.area()));
  for (const Cell cell : changed) {
    for_each_point(intersection(grown(CellRect{cell.x, cell.y, 1, 1}, 1), map.outline.bounds),
                   [&](Cell near) { is_near[index_in(map.outline.bounds, near)] = true; });
  }
  std::vector<std::pair<LayerId, Override>> overrides;
  CellStacks stacks(map, layer);
  for_each_point(map.outline.bounds, [&](Cell cell) {
    if (!is_near[index_in(map.outline.bounds, cell)] || baked_in(file, cell, record) != nullptr) return;
    const Tile wanted = tile_in(file, cell);
    const std::optional<Tile> shown = stacks.single_tile_at(cell);
    if (shown && (*shown == wanted || current_number(map.outline, *shown) == wanted)) return;
    const bool is_on_top = stacks.cells.at(Corner{cell.x, cell.y}) != no_terrain && wanted != no_tile;
    overrides.push_back({is_on_top ? cell_grid_of(layer.id) : layer.id, {cell, wanted}});
    if (is_on_top && stacks.at(cell).size() > 1) overrides.push_back({layer.id, {cell, no_tile}});
  });
  for (const auto& [grid, placed] : overrides) set_tile(map.tiles.at(grid), placed.cell, placed.tile);
}

}  // namespace

void put_changed_cells(Map& map, const Layer& layer, const TileLayer& before, const TileLayer& after,
                       const stored::FileRecord& record) {
  std::vector<Cell> changed = grid_difference(before, after, map.outline).tiles;
  std::erase_if(changed, [&](Cell cell) { return !map.outline.bounds.contains(cell); });
  if (changed.empty()) return;
  for (const Cell cell : changed) {
    for (const LayerId grid : {layer.id, cell_grid_of(layer.id)})
      set_tile(map.tiles.at(grid), cell, derived_tile);
  }
  put_terrain_of_sets(map, layer, changed, after, record);
  for (const Cell cell : changed) {
    if (const Baked* baked = baked_in(after, cell, record))
      put_baked_terrain(map, layer, cell, *baked, raw(after.tile_at(cell)));
  }
  keep_look_of_file(map, layer, changed, after, record);
}

}  // namespace cotile::folder
