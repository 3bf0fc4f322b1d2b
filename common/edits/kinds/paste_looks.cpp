#include "common/edits/kinds/paste_looks.hpp"

#include <optional>
#include <utility>
#include <vector>

#include "common/view/cell_terrain_tiles.hpp"
#include "common/view/cell_tiles.hpp"

namespace cotile {
namespace {

// Nothing if no override can show the same, as when a terrain's sheet is drawn.
std::optional<Tile> as_override(const std::vector<CellTile>& shown) {
  if (shown.empty()) return no_tile;
  if (shown.size() > 1 || shown.front().terrain != nullptr) return std::nullopt;
  return shown.front().plain;
}

bool needs_override(std::optional<Tile> wanted, std::optional<Tile> derived) {
  return wanted && derived && wanted != derived;
}

void keep_cell_variants(TileWrite& write, const Outline& outline, LayerId source, Cell shift) {
  TileEdit original = write.edit;
  for (Span& span : original.corners)
    span = {span.y - shift.y, span.begin - shift.x, span.end - shift.x, span.terrain};
  for (Override& next : original.tiles) next.cell = {next.cell.x - shift.x, next.cell.y - shift.y};
  TileLayer grid(no_terrain);
  apply(original, grid);
  CellTerrainTiles there(outline, source, grid);

  write.edit.tiles.clear();
  for (const Span& span : original.corners) {
    for (Cell cell{span.begin, span.y}; span.terrain != no_terrain && cell.x < span.end; ++cell.x) {
      const std::optional<CellTile> shown = there.at(cell);
      if (shown && shown->terrain == nullptr)
        write.edit.tiles.push_back({{cell.x + shift.x, cell.y + shift.y}, shown->plain});
    }
  }
}

}  // namespace

void keep_variants(TileWrite& write, const Outline& outline, LayerId source, CellRect from, CellRect to) {
  if (outline.corner_sets.empty()) return;
  if (is_cell_grid(write.layer))
    return keep_cell_variants(write, outline, source, {to.x - from.x, to.y - from.y});
  TileLayer pasted(no_terrain);
  apply(write.edit, pasted);
  Layer layer = *outline.find(write.layer);
  CellTiles here(outline, layer);
  layer.id = source;
  CellTiles there(outline, layer);

  std::vector<Override> tiles;
  for_each_point(to, [&](Cell cell) {
    Tile tile = pasted.tile_at(cell);
    if (tile == derived_tile) {
      const Cell original{from.x + (cell.x - to.x), from.y + (cell.y - to.y)};
      const std::optional<Tile> wanted = as_override(there.at(original, pasted.at(cell)));
      if (needs_override(wanted, as_override(here.at(cell, pasted.at(cell))))) tile = *wanted;
    }
    if (tile != derived_tile) tiles.push_back({cell, tile});
  });
  write.edit.tiles = std::move(tiles);
}

TileWrite keep_neighbours(const Outline& outline, LayerId layer, CellRect cells, const TileLayer& before,
                          const TileLayer& after) {
  TileWrite write{layer};
  CellTiles tiles(outline, *outline.find(layer));
  for_each_point(intersection(grown(cells, 1), outline.bounds), [&](Cell cell) {
    if (cells.contains(cell) || before.tile_at(cell) != derived_tile) return;
    const std::optional<Tile> wanted = as_override(tiles.at(cell, before.at(cell)));
    if (needs_override(wanted, as_override(tiles.at(cell, after.at(cell)))))
      write.edit.tiles.push_back({cell, *wanted});
  });
  return write;
}

}  // namespace cotile
