#pragma once

// A cotile layer stores corners, and may draw several tiles on one cell. A Tiled layer stores one tile for
// each cell. So a cotile layer becomes a stack of Tiled layers, usually just one. To get corners back, each
// cell's tiles vote on its four corners. A cell's top tile may be that of a cell terrain, and then has no
// vote.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/formats/tiled/tile_meanings.hpp"
#include "common/map/map.hpp"
#include "common/view/cell_tiles.hpp"

namespace cotile::tiled {

// Where the corners of a tile land once it is flipped as `flips` says.
CellCorners flipped(CellCorners corners, std::uint32_t flips);

// Converts the layers of one map between corners and tiles.
class LayerConverter {
 public:
  // The outline must outlive this, unchanged.
  LayerConverter(const Outline& outline, SheetNumbers sheets, bool renumbers = false);

  // Has to_grids() give plain tiles only. It does so anyway on a staggered map.
  void read_no_terrain() { reads_terrain_ = false; }

  struct Part {
    enum class Kind : std::uint8_t { background, plain, sheet, cell_terrain };
    Kind kind = Kind::plain;
    std::size_t index = 0;  // Among the plain tiles of a cell, or among the outline's terrains.

    friend auto operator<=>(Part, Part) = default;
  };

  // Lines of "x,y,terrain" for the corners and the cells whose terrain the tiles would give wrongly.
  struct Hidden {
    std::string corners;
    std::string cells;
  };
  struct Unstacked {
    std::vector<Part> parts;  // At least one.
    std::vector<Tiles> tiles;
    Hidden hidden;
  };

  // Counts what it makes towards exchange_cells_max.
  Unstacked to_tiles(const Layer& layer, const Map& map);

  struct Grids {
    TileLayer corners;
    TileLayer cells;
  };

  // Finds the terrain, and adds an override wherever it would draw another tile. Returns nothing if such a
  // cell has several tiles, since an override is a single tile.
  [[nodiscard]] std::optional<Grids> to_grids(const Layer& layer, Stack stack, const Hidden& hidden) const;

 private:
  using Terrains = std::vector<TerrainId>;  // Of all the map's corners or cells, row by row.

  [[nodiscard]] std::optional<TileLayer> corner_grid(const Layer& layer, Stack stack, const Terrains& corners,
                                                     const Terrains& cells) const;
  [[nodiscard]] TileLayer cell_grid(const Layer& layer, Stack stack, const Terrains& cells) const;
  [[nodiscard]] TileMeanings meanings_in(Stack stack) const;
  [[nodiscard]] Terrains vote(Stack stack, const TileMeanings& meanings, TerrainId base) const;
  [[nodiscard]] std::string hidden_terrain(const Terrains& guesses, LayerId grid, const Map& map) const;
  void restore(Terrains& terrains, LayerId grid, std::string_view hidden) const;
  [[nodiscard]] Tile numbered(const CellTile& tile) const;
  Tiles new_tiles();

  const Outline& outline_;
  SheetNumbers sheets_;
  // Whether the map may hold former tile numbers, or tiles that are gone. One that is being imported does
  // not.
  bool renumbers_;
  bool reads_terrain_ = !outline_.stagger;
  std::int64_t cells_made_ = 0;
};

// Returns no_terrain if no terrain for that grid has the name.
TerrainId terrain_id_of(const Outline& outline, std::string_view name, LayerId grid);

}  // namespace cotile::tiled
