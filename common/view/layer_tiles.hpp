#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/map/map.hpp"
#include "common/view/cell_terrain_tiles.hpp"
#include "common/view/cell_tiles.hpp"
#include "common/view/render_options.hpp"

namespace cotile {

// What some cells of a tile layer show.
class LayerTiles {
 public:
  // The map must outlive this, unchanged.
  LayerTiles(const Map& map, const Layer& layer, CellRect cells);

  // Those that were asked for, as far as they are within the map's bounds.
  [[nodiscard]] CellRect cells() const { return cells_; }

  // Lowest first. Valid until the next call.
  const std::vector<CellTile>& at(Cell cell);

  // A quicker answer for most cells of a stamped layer: the one tileset's tile that the cell shows, or
  // no_tile. Where it is derived_tile, ask at().
  [[nodiscard]] Tile plain_at(Cell cell) const { return plain_[index_in(cells_, cell)]; }

  // The same for `count` cells, from this one to the right.
  [[nodiscard]] std::span<const Tile> plain_row(Cell first, std::int32_t count) const {
    return {&plain_[index_in(cells_, first)], static_cast<std::size_t>(count)};
  }

 private:
  void read_plain_tiles(ChunkPosition position, bool has_background);

  const TileLayer& grid_;
  CellRect cells_;
  CellTiles rule_;
  std::optional<CellTerrainTiles> cell_rule_;
  std::vector<Tile> plain_;
  std::vector<CellTile> tiles_;
};

// How many pixels past its cell a tile can reach.
std::int32_t overhang(const Outline& outline);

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

}  // namespace cotile
