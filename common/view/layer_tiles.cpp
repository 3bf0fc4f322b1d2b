#include "common/view/layer_tiles.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "common/map/grid/chunk_rows.hpp"
#include "common/view/cell_terrain_tiles.hpp"
#include "common/view/render_options.hpp"

namespace cotile {
namespace {

// The order matters where tiles overlap. An isometric map is drawn down the screen, and from left to right.
template <typename Visit>
void for_each_cell_back_to_front(CellRect cells, const Outline& outline, Visit visit) {
  if (outline.stagger) {
    // In a row of shifted columns, the higher cells come first.
    for (CellRect row{cells.x, cells.y, cells.width, 1}; row.y < cells.bottom(); ++row.y) {
      for (const bool shifted : {false, true}) {
        for_each_point(row, [&](Cell cell) {
          if (outline.stagger->shifts(cell) == shifted) visit(cell);
        });
      }
    }
    return;
  }
  if (!outline.isometric_origin) {
    const RenderOrder order = render_order_of(outline);
    return for_each_point(cells, [&](Cell cell) {
      visit(Cell{order.right_to_left ? cells.x + cells.right() - 1 - cell.x : cell.x,
                 order.bottom_to_top ? cells.y + cells.bottom() - 1 - cell.y : cell.y});
    });
  }
  for (std::int32_t sum = cells.x + cells.y; sum < cells.right() + cells.bottom() - 1; ++sum) {
    const std::int32_t last_x = std::min(cells.right() - 1, sum - cells.y);
    for (std::int32_t x = std::max(cells.x, sum - cells.bottom() + 1); x <= last_x; ++x)
      visit(Cell{x, sum - x});
  }
}

struct CellContents {
  CellCorners corners{};
  Tile overridden = derived_tile;
};

// Row by row. Reading each chunk through costs far less than looking each cell up.
std::vector<CellContents> contents_of(const TileLayer& grid, CellRect cells) {
  std::vector<CellContents> contents(static_cast<std::size_t>(cells.area()));
  for_each_point(chunks_touching(cells), [&](ChunkPosition position) {
    const Chunk& chunk = grid.chunk(position);
    const CellRect whole = cells_of(position);
    const CellRect part = intersection(cells, whole);
    const ChunkRows rows(chunk);
    for (std::int32_t y = part.y; y < part.bottom(); ++y) {
      const ChunkRows::Row upper = rows[y - whole.y];
      const ChunkRows::Row lower = rows[y - whole.y + 1];
      for (std::int32_t x = part.x; x < part.right(); ++x) {
        const auto left = static_cast<std::size_t>(x - whole.x);
        contents[index_in(cells, {x, y})].corners = {upper[left], upper[left + 1], lower[left],
                                                     lower[left + 1]};
      }
    }

    const std::vector<Override>& overrides = chunk.overrides();
    const auto row_of = [](const Override& next) { return next.cell.y; };
    auto next = std::ranges::lower_bound(overrides, part.y - whole.y, {}, row_of);
    for (; next != overrides.end() && whole.y + next->cell.y < part.bottom(); ++next) {
      const Cell cell{whole.x + next->cell.x, whole.y + next->cell.y};
      if (part.contains(cell)) contents[index_in(cells, cell)].overridden = next->tile;
    }
  });
  return contents;
}

}  // namespace

std::vector<TileOnCell> tiles_on(const Map& map, const Layer& layer, CellRect cells) {
  const Outline& outline = map.outline;
  const CellRect on_map = intersection(cells, outline.bounds);
  const std::vector<CellContents> contents = contents_of(map.tiles.at(layer.id), on_map);
  CellTiles rule{outline, layer};
  const TileLayer& cell_grid = map.cell_grid(layer.id);
  std::optional<CellTerrainTiles> cell_rule;
  if (!cell_grid.chunks().empty()) cell_rule.emplace(outline, layer.id, cell_grid);

  std::vector<TileOnCell> tiles;
  tiles.reserve(contents.size());
  for_each_cell_back_to_front(on_map, outline, [&](Cell cell) {
    const CellContents& held = contents[index_in(on_map, cell)];
    // Most cells of a stamped map have no terrain, and the rule would only give their override back.
    const bool is_plain =
        held.overridden != derived_tile && held.overridden != no_tile && held.corners == CellCorners{};
    if (is_plain) {
      tiles.push_back({cell, {.plain = held.overridden}});
    } else {
      for (const CellTile tile : rule.at(cell, held.corners, held.overridden)) tiles.push_back({cell, tile});
    }
    const std::optional<CellTile> on_top = cell_rule ? cell_rule->at(cell) : std::nullopt;
    if (on_top) tiles.push_back({cell, *on_top});
  });
  return tiles;
}

std::int32_t overhang(const Outline& outline) {
  const std::int32_t cell_side = std::min(outline.tile.width, outline.tile.height);
  std::int32_t furthest = 0;
  for (const Tileset& tileset : outline.tilesets) {
    const auto reach_of = [&](PixelSize picture) {
      const TileFit fit = fit_of(outline, tileset, picture);
      const double shift =
          std::max(std::abs(tileset.offset.x * fit.scale_x), std::abs(tileset.offset.y * fit.scale_y));
      return std::max({fit.box.width, fit.box.height, cell_side}) - cell_side +
             static_cast<std::int32_t>(std::ceil(shift));
    };
    furthest = std::max(furthest, reach_of(tileset.tile));
    for (const auto& [index, picture] : tileset.pictures)
      furthest = std::max(furthest, reach_of({picture.source.width, picture.source.height}));
  }
  if (outline.isometric_origin) furthest += outline.tile.height % 2;  // Its foot is rounded down the screen.
  // A hexagonal tile may be turned.
  return outline.stagger ? furthest + std::max(outline.tile.width, outline.tile.height) : furthest;
}

}  // namespace cotile
