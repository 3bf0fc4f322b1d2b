#pragma once

#include <map>
#include <vector>

#include "common/formats/tiled/document/tree.hpp"
#include "common/view/cell_terrain_tiles.hpp"
#include "common/view/draw_list.hpp"
#include "server/folder/writing/images.hpp"

namespace cotile::folder {

// Among a map's tile numbers, those of baked tiles count from here. They are never stored.
inline constexpr std::uint32_t first_baked_number = tile_number_max - (1U << 22U);

// All that the cells of one layer show.
class CellStacks {
 public:
  // The map must outlive this, unchanged.
  CellStacks(const Map& map, const Layer& layer);

  // Lowest first. Valid until the next call.
  const std::vector<CellTile>& at(Cell cell);
  // The cell's one plain tile, or no_tile if it shows nothing. Nothing if it has to be baked.
  std::optional<Tile> single_tile_at(Cell cell);

  const TileLayer& corners;
  const TileLayer& cells;

 private:
  CellTiles below_;
  CellTerrainTiles on_top_;
  std::vector<CellTile> stack_;
};

// A file's layer has one tile in a cell. This makes a tileset with a tile for each stack of terrain that the
// map shows. Tiles are only ever added to it, so a small edit stays a small diff.
class Baker {
 public:
  Baker(const Outline& outline, stored::FileRecord& record);

  Tile tile_for(CellStacks& stacks, Cell cell);
  [[nodiscard]] Tileset measures(const std::string& name) const;
  // Fills a <tileset> element.
  void write(tiled::Node node, const std::string& name, Folder& folder, ImagePaths& images,
             const std::string& stem) const;

 private:
  using Baked = stored::FileRecord::BakedTile;
  using Key = std::pair<std::vector<std::array<std::uint32_t, 4>>, std::uint64_t>;

  static Key key_of(const Baked& tile);
  [[nodiscard]] std::vector<Draw> draws_of(const Baked& tile) const;
  // The moments at which it changes, ending with the one at which it starts again. Empty if it stands still.
  [[nodiscard]] std::vector<std::uint64_t> frame_times(Baked tile) const;

  const Outline& outline_;
  stored::FileRecord& record_;
  std::map<Key, std::uint32_t> indexes_;
  std::set<std::uint32_t> checked_;  // The tiles whose frames have all been added.
};

}  // namespace cotile::folder
