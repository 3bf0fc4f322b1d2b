#include "common/view/layer_tiles.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/map/grid/chunk_rows.hpp"

namespace cotile {
namespace {

// Whether ReplacedTiles may set any override aside.
bool may_replace_tiles(const Outline& outline) {
  const auto has_sheet = [&](TerrainId id) {
    const Terrain* terrain = outline.find(id);
    return terrain != nullptr && !terrain->sheet.tiles.empty();
  };
  return std::ranges::any_of(outline.corner_sets, [&](const CornerSet& set) {
    return std::ranges::any_of(set.terrains, has_sheet);
  });
}

}  // namespace

LayerTiles::LayerTiles(const Map& map, const Layer& layer, CellRect cells)
    : grid_(map.tiles.at(layer.id)),
      cells_(intersection(cells, map.outline.bounds)),
      rule_(map.outline, layer),
      plain_(static_cast<std::size_t>(cells_.area()), derived_tile) {
  const TileLayer& cell_grid = map.cell_grid(layer.id);
  if (!cell_grid.chunks().empty()) cell_rule_.emplace(map.outline, layer.id, cell_grid);
  if (cell_rule_ || may_replace_tiles(map.outline)) return;
  for_each_point(chunks_touching(cells_),
                 [&](ChunkPosition position) { read_plain_tiles(position, layer.background != no_terrain); });
}

const std::vector<CellTile>& LayerTiles::at(Cell cell) {
  const std::vector<CellTile>& below = rule_.at(cell, grid_.at(cell), grid_.tile_at(cell));
  const std::optional<CellTile> on_top = cell_rule_ ? cell_rule_->at(cell) : std::nullopt;
  if (!on_top) return below;
  tiles_ = below;
  tiles_.push_back(*on_top);
  return tiles_;
}

// Reading a chunk through costs far less than looking each cell up.
void LayerTiles::read_plain_tiles(ChunkPosition position, bool has_background) {
  const Chunk& chunk = grid_.chunk(position);
  const CellRect whole = cells_of(position);
  const CellRect part = intersection(cells_, whole);
  const ChunkRows rows(chunk);
  const auto has_terrain = [&](std::int32_t y) {
    const auto corners = rows[y - whole.y].subspan(static_cast<std::size_t>(part.x - whole.x),
                                                   static_cast<std::size_t>(part.width) + 1);
    return std::ranges::count(corners, no_terrain) != part.width + 1;
  };
  const std::vector<Override>& overrides = chunk.overrides();
  const auto place_of = [](const Override& next) { return (next.cell.y * chunk_cells) + next.cell.x; };
  auto next = std::ranges::lower_bound(overrides, (part.y - whole.y) * chunk_cells, {}, place_of);
  for (std::int32_t y = part.y; y < part.bottom(); ++y) {
    Tile* row = &plain_[index_in(cells_, {part.x, y})];
    if (!has_background && !has_terrain(y) && !has_terrain(y + 1)) std::fill_n(row, part.width, no_tile);

    const std::int32_t first = place_of({within(position, Cell{part.x, y})});
    const auto furthest = next + std::min<std::ptrdiff_t>(chunk_cells, overrides.end() - next);
    next = std::ranges::lower_bound(next, furthest, first, {}, place_of);
    for (; next != overrides.end() && place_of(*next) < first + part.width; ++next)
      row[place_of(*next) - first] = next->tile;
  }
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
