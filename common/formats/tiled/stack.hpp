#pragma once

// A cotile layer stores corners, and may draw several tiles on one cell. A Tiled layer stores one tile for
// each cell. So a cotile layer becomes a stack of Tiled layers, usually just one. To get corners back, each
// cell's tiles vote on its four corners.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/formats/tiled/cell_data.hpp"
#include "common/map/map.hpp"
#include "common/view/cell_tiles.hpp"

namespace cotile::tiled {

// Lowest first. Each covers the map's bounds.
using Stack = std::span<const Tiles>;

// The number of the first tile of each terrain's sheet. The others follow in the sheet's order.
using SheetNumbers = std::map<TerrainId, std::uint32_t>;

// Where the corners of a tile land once it is flipped as `flips` says.
CellCorners flipped(CellCorners corners, std::uint32_t flips);

// Converts the layers of one map between corners and tiles.
class LayerConverter {
 public:
  // The outline must outlive this, unchanged.
  LayerConverter(const Outline& outline, SheetNumbers sheets, bool renumbers = false);

  struct Part {
    enum class Kind : std::uint8_t { background, plain, sheet };
    Kind kind = Kind::plain;
    std::size_t index = 0;  // Among the plain tiles of a cell, or among the outline's terrains.

    friend auto operator<=>(Part, Part) = default;
  };

  struct Unstacked {
    std::vector<Part> parts;  // At least one.
    std::vector<Tiles> tiles;
    std::string hidden_corners;  // Lines of "x,y,terrain" for the corners that voting would get wrong.
  };

  // Counts what it makes towards exchange_cells_max.
  Unstacked to_tiles(const Layer& layer, const TileLayer& grid);

  // Finds the corners by voting, and adds an override wherever they would draw another tile. Returns nothing
  // if such a cell has several tiles, since an override is a single tile.
  [[nodiscard]] std::optional<TileLayer> to_corners(const Layer& layer, Stack stack,
                                                    std::string_view hidden_corners) const;

 private:
  using CornersByTile = std::unordered_map<std::uint32_t, CellCorners>;
  using Corners = std::vector<TerrainId>;  // Of the whole map, row by row.

  [[nodiscard]] CornersByTile corners_by_tile(Stack stack) const;
  [[nodiscard]] Corners vote(Stack stack, TerrainId base) const;
  [[nodiscard]] std::string hidden_corners(Stack stack, const TileLayer& grid) const;
  void restore(Corners& corners, std::string_view hidden_corners) const;
  [[nodiscard]] Tile numbered(const CellTile& tile) const;
  Tiles new_tiles();

  const Outline& outline_;
  SheetNumbers sheets_;
  // Whether the map may hold former tile numbers, or tiles that are gone. One that is being imported does
  // not.
  bool renumbers_;
  std::int64_t cells_made_ = 0;
};

// Returns no_terrain if no terrain has that name.
TerrainId terrain_id_of(const Outline& outline, std::string_view name);

}  // namespace cotile::tiled
