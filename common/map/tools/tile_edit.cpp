#include "common/map/tools/tile_edit.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "common/map/grid/cell_grid.hpp"
#include "common/map/grid/runs.hpp"

namespace cotile {
namespace {

int covered_corners(const Footprint& footprint, Cell cell) {
  int count = 0;
  for_each_point(CornerRect{cell.x, cell.y, 2, 2},
                 [&](Corner corner) { count += covers(footprint, corner) ? 1 : 0; });
  return count;
}

void for_each_override(const TileLayer& layer, ChunkPosition position, const auto& visit) {
  const CellRect cells = cells_of(position);
  for (const auto& [cell, tile] : layer.chunk(position).overrides()) {
    visit(Override{{cells.x + cell.x, cells.y + cell.y}, tile});
  }
}

bool covers_only_plain_tiles(const Footprint& footprint, const TileLayer& layer) {
  for (const Span& span : footprint) {
    for (Cell cell{span.begin, span.y}; cell.x < span.end; ++cell.x) {
      const Tile tile = layer.tile_at(cell);
      const bool is_plain = tile != derived_tile && tile != no_tile;
      if (!is_plain && covered_corners(footprint, cell) == 4) return false;
    }
  }
  return true;
}

}  // namespace

void for_each_chunk(const TileEdit& edit, const std::function<void(ChunkPosition, Runs)>& visit) {
  std::map<ChunkPosition, std::string> shares;
  for_each_chunk(edit.corners, [&](ChunkPosition position, Runs runs) {
    shares[position].append(keep_border_mark).append(runs);
  });
  for_each_chunk(edit.tiles, [&](ChunkPosition position, Runs runs) { shares[position].append(runs); });
  for (const auto& [position, runs] : shares) visit(position, runs);
}

void apply(const TileEdit& edit, TileLayer& layer) {
  for_each_chunk(edit, [&](ChunkPosition position, Runs runs) { layer.edit(position).write(runs); });
}

void clip(TileEdit& edit, CellRect bounds, LayerId grid) {
  const CornerRect corners = points_of(grid, bounds);
  for (Span& span : edit.corners) {
    span.begin = std::max(span.begin, corners.x);
    span.end = std::min(span.end, corners.right());
  }
  std::erase_if(edit.corners, [&](const Span& span) {
    return span.begin >= span.end || span.y < corners.y || span.y >= corners.bottom();
  });
  std::erase_if(edit.tiles, [&](Override next) { return !bounds.contains(next.cell); });
}

// The covered tiles are listed, so that they still go when a lock takes away some of their corners.
TileEdit erasure(const TileLayer& layer, Footprint corners, bool by_brush) {
  TileEdit edit;
  for_each_chunk(corners, [&](ChunkPosition position, Runs /*runs*/) {
    for_each_override(layer, position, [&](Override present) {
      if (covered_corners(corners, present.cell) == 4) edit.tiles.push_back({present.cell, derived_tile});
    });
  });
  std::ranges::sort(edit.tiles, reads_before);
  if (!by_brush || edit.tiles.empty() || !covers_only_plain_tiles(corners, layer)) {
    edit.corners = std::move(corners);
  }
  return edit;
}

void uncover(TileEdit& edit, const TileLayer& layer, CellRect cells) {
  std::vector<Override> removals;
  for (const Override present : overrides_in(layer, cells)) {
    if (covered_corners(edit.corners, present.cell) > 0) removals.push_back({present.cell, derived_tile});
  }
  std::vector<Override> tiles;
  std::ranges::set_union(edit.tiles, removals, std::back_inserter(tiles), reads_before);
  edit.tiles = std::move(tiles);
}

std::vector<Override> overrides_in(const TileLayer& layer, CellRect cells) {
  std::vector<Override> overrides;
  for_each_point(chunks_touching(cells), [&](ChunkPosition position) {
    for_each_override(layer, position, [&](Override present) {
      if (cells.contains(present.cell)) overrides.push_back(present);
    });
  });
  std::ranges::sort(overrides, reads_before);
  return overrides;
}

bool reads_before(Override a, Override b) {
  return std::pair(a.cell.y, a.cell.x) < std::pair(b.cell.y, b.cell.x);
}

}  // namespace cotile
