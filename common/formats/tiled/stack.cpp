#include "common/formats/tiled/stack.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <ranges>
#include <utility>

#include "common/map/tools/cell_strokes.hpp"
#include "common/view/cell_terrain_tiles.hpp"

namespace cotile::tiled {
namespace {

constexpr TerrainId no_vote = skipped_corner;
constexpr CellCorners no_votes{no_vote, no_vote, no_vote, no_vote};

// A tie goes to terrain rather than to none, and then to the first.
TerrainId winner(CellCorners votes, TerrainId unopposed) {
  TerrainId best = unopposed;
  std::ptrdiff_t best_score = 0;
  for (const TerrainId vote : votes) {
    if (vote == no_vote || (vote == best && best_score > 0)) continue;
    const std::ptrdiff_t score = (2 * std::ranges::count(votes, vote)) + (vote == no_terrain ? 0 : 1);
    if (score <= best_score) continue;
    best = vote;
    best_score = score;
  }
  return best;
}

// A cell's votes for its four corners. For each corner, the highest tile with terrain there decides.
CellCorners votes_of(Stack stack, std::size_t cell, const TileMeanings& meanings) {
  CellCorners votes = no_votes;
  for (const Tiles& tiles : stack) {
    if (tiles[cell] == no_tile) continue;
    const auto known = meanings.find(number_of(tiles[cell]));
    if (known == meanings.end() || known->second.cell_terrain != no_terrain) continue;
    const CellCorners shown = flipped(known->second.corners, raw(tiles[cell]));
    for (std::size_t corner = 0; corner < shown.size(); ++corner) {
      if (shown[corner] != no_terrain || votes[corner] == no_vote) votes[corner] = shown[corner];
    }
  }
  return votes;
}

Tile top_tile(Stack stack, std::size_t cell) {
  for (const Tiles& tiles : std::views::reverse(stack)) {
    if (tiles[cell] != no_tile) return tiles[cell];
  }
  return no_tile;
}

std::vector<TerrainId> cell_terrains_of(Stack stack, const TileMeanings& meanings) {
  std::vector<TerrainId> terrains(stack.front().size());
  for (std::size_t cell = 0; cell < terrains.size() && !meanings.empty(); ++cell) {
    const auto known = meanings.find(number_of(top_tile(stack, cell)));
    if (known != meanings.end()) terrains[cell] = known->second.cell_terrain;
  }
  return terrains;
}

}  // namespace

CellCorners flipped(CellCorners corners, std::uint32_t flips) {
  auto& [top_left, top_right, bottom_left, bottom_right] = corners;
  if ((flips & tile_flip_diagonal) != 0) std::swap(top_right, bottom_left);
  if ((flips & tile_flip_x) != 0) corners = {top_right, top_left, bottom_right, bottom_left};
  if ((flips & tile_flip_y) != 0) corners = {bottom_left, bottom_right, top_left, top_right};
  return corners;
}

TerrainId terrain_id_of(const Outline& outline, std::string_view name, LayerId grid) {
  const auto found = std::ranges::find(outline.terrains, name, &Terrain::name);
  return found == outline.terrains.end() || found->is_on_cells() != is_cell_grid(grid) ? no_terrain
                                                                                       : found->id;
}

LayerConverter::LayerConverter(const Outline& outline, SheetNumbers sheets, bool renumbers)
    : outline_(outline), sheets_(std::move(sheets)), renumbers_(renumbers) {}

Tile LayerConverter::numbered(const CellTile& tile) const {
  if (tile.terrain == nullptr) return renumbers_ ? renumbered(outline_.tilesets, tile.plain) : tile.plain;
  return Tile{sheets_.at(tile.terrain->id) +
              static_cast<std::uint32_t>(tile.tile - tile.terrain->sheet.tiles.data())};
}

TileMeanings LayerConverter::meanings_in(Stack stack) const {
  return reads_terrain_ ? meanings_of_tiles(stack, outline_, sheets_) : TileMeanings();
}

// Empty cells and plain tiles do not vote.
LayerConverter::Terrains LayerConverter::vote(Stack stack, const TileMeanings& meanings,
                                              TerrainId base) const {
  const auto width = static_cast<std::size_t>(outline_.bounds.width);
  const auto height = static_cast<std::size_t>(outline_.bounds.height);
  Terrains corners;
  corners.reserve((width + 1) * (height + 1));

  // The cells on either side of a row of corners, with one more at each end.
  std::vector<CellCorners> above(width + 2, no_votes);
  std::vector<CellCorners> below = above;
  for (std::size_t y = 0; y <= height; ++y) {
    std::swap(above, below);
    for (std::size_t x = 0; x < width; ++x)
      below[x + 1] = y < height ? votes_of(stack, (y * width) + x, meanings) : no_votes;
    for (std::size_t x = 0; x <= width; ++x)
      corners.push_back(winner({below[x + 1][0], below[x][1], above[x + 1][2], above[x][3]}, base));
  }
  return corners;
}

std::string LayerConverter::hidden_terrain(const Terrains& guesses, LayerId grid, const Map& map) const {
  const TileLayer& points = is_cell_grid(grid) ? map.cell_grid(grid) : map.tiles.at(grid);
  const CornerRect all = points_of(grid, outline_.bounds);
  std::string lines;
  for_each_point(all, [&](Corner point) {
    const TerrainId guess = guesses[index_in(all, point)];
    const TerrainId actual = points.at(point);
    if (guess == actual) return;
    const Terrain* terrain = outline_.find(actual);
    if (terrain == nullptr && guess == no_terrain) return;
    lines +=
        fmt::format("{},{},{}\n", point.x - all.x, point.y - all.y, terrain == nullptr ? "" : terrain->name);
  });
  return lines;
}

// Lines that are invalid, after the map was edited in Tiled, are skipped.
void LayerConverter::restore(Terrains& terrains, LayerId grid, std::string_view hidden) const {
  const CornerRect all = points_of(grid, {0, 0, outline_.bounds.width, outline_.bounds.height});
  for (const std::string_view line : split(hidden, '\n')) {
    const std::vector<std::string_view> fields = split(line, ',');
    if (fields.size() < 3) continue;
    const Corner point{parsed<std::int32_t>(fields[0]).value_or(-1),
                       parsed<std::int32_t>(fields[1]).value_or(-1)};
    if (all.contains(point))
      terrains[index_in(all, point)] = terrain_id_of(outline_, {fields[2].begin(), line.end()}, grid);
  }
}

Tiles LayerConverter::new_tiles() {
  cells_made_ += outline_.bounds.area();
  if (cells_made_ > exchange_cells_max) {
    throw Fault(
        "With a Tiled layer for each terrain it has more than {} cells, which is the limit. Shrink it, or "
        "export it in another format.",
        exchange_cells_max);
  }
  return Tiles(static_cast<std::size_t>(outline_.bounds.area()));
}

LayerConverter::Unstacked LayerConverter::to_tiles(const Layer& layer, const Map& map) {
  std::map<Part, Tiles> parts;
  // Allocated first, so that the size limit is checked before any cell is visited.
  Tiles spare = new_tiles();
  const TileLayer& grid = map.tiles.at(layer.id);
  const TileLayer& cells = map.cell_grid(layer.id);
  CellTiles rule{outline_, layer};
  CellTerrainTiles cell_rule{outline_, layer.id, cells};
  const auto position_of = [&](const Terrain* terrain) {
    return static_cast<std::size_t>(terrain - outline_.terrains.data());
  };
  for_each_point(outline_.bounds, [&](Cell cell) {
    const auto put = [&](const CellTile& tile, Part part) {
      Tiles& tiles = parts[part];
      if (tiles.empty()) tiles = spare.empty() ? new_tiles() : std::exchange(spare, {});
      tiles[index_in(outline_.bounds, cell)] = numbered(tile);
    };
    std::size_t plain_tiles = 0;
    const std::vector<CellTile>& below = rule.at(cell, grid.at(cell), grid.tile_at(cell));
    for (const CellTile& tile : below) {
      if (tile.terrain == nullptr) {
        put(tile, {Part::Kind::plain, plain_tiles++});
      } else {
        put(tile, tile.tile->mask == 0 ? Part{Part::Kind::background}
                                       : Part{Part::Kind::sheet, position_of(tile.terrain)});
      }
    }
    const std::optional<CellTile> top = cell_rule.at(cell);
    if (!top) return;
    // The tiles of an imported set go back into the layer that they came from.
    if (top->terrain == nullptr && plain_tiles == below.size())
      return put(*top, {Part::Kind::plain, plain_tiles});
    put(*top, {Part::Kind::cell_terrain, position_of(outline_.find(cells.at(Corner{cell.x, cell.y})))});
  });
  if (parts.empty()) parts[Part{}] = std::move(spare);

  Unstacked out;
  for (auto& [part, tiles] : parts) {
    out.parts.push_back(part);
    out.tiles.push_back(std::move(tiles));
  }
  const TileMeanings meanings = meanings_in(out.tiles);
  out.hidden = {hidden_terrain(vote(out.tiles, meanings, grid.base()), layer.id, map),
                hidden_terrain(cell_terrains_of(out.tiles, meanings), cell_grid_of(layer.id), map)};
  return out;
}

std::optional<LayerConverter::Grids> LayerConverter::to_grids(const Layer& layer, Stack stack,
                                                              const Hidden& hidden) const {
  const TileMeanings meanings = meanings_in(stack);
  Terrains corners = vote(stack, meanings, layer.base);
  restore(corners, layer.id, hidden.corners);
  Terrains cells = cell_terrains_of(stack, meanings);
  restore(cells, cell_grid_of(layer.id), hidden.cells);
  std::optional<TileLayer> grid = corner_grid(layer, stack, corners, cells);
  if (!grid) return std::nullopt;
  return Grids{*std::move(grid), cell_grid(layer, stack, cells)};
}

TileLayer LayerConverter::cell_grid(const Layer& layer, Stack stack, const Terrains& cells) const {
  TileLayer grid(no_terrain);
  if (!outline_.has_cell_terrains()) return grid;
  const CellRect bounds = outline_.bounds;
  Footprint painted;
  for_each_point(bounds, [&](Cell cell) {
    const std::size_t index = index_in(bounds, cell);
    if (cells[index] != no_terrain && top_tile(stack, index) != no_tile)
      add_cell(painted, cell, cells[index]);
  });
  grid.write(painted);

  TileEdit overrides;
  CellTerrainTiles rule{outline_, layer.id, grid};
  for (const Span& span : painted) {
    for (Cell cell{span.begin, span.y}; cell.x < span.end; ++cell.x) {
      const Tile in_file = top_tile(stack, index_in(bounds, cell));
      const std::optional<CellTile> derived = rule.at(cell);
      if (!derived || numbered(*derived) != in_file) overrides.tiles.push_back({cell, in_file});
    }
  }
  apply(overrides, grid);
  return grid;
}

std::optional<TileLayer> LayerConverter::corner_grid(const Layer& layer, Stack stack, const Terrains& corners,
                                                     const Terrains& cells) const {
  const CornerRect all = corners_of(outline_.bounds);
  TileLayer grid(layer.base);
  CellTiles rule{outline_, layer};
  bool fits = true;
  Tiles in_file;
  // Chunks just outside the bounds share the corners on their border.
  const CellRect around{all.x - 1, all.y - 1, all.width + 1, all.height + 1};
  for_each_point(chunks_touching(around), [&](ChunkPosition position) {
    const auto chunk = std::make_shared<Chunk>(layer.base);
    for_each_point(intersection(corners_of(cells_of(position)), all), [&](Corner corner) {
      chunk->set(within(position, corner), corners[index_in(all, corner)]);
    });
    for_each_point(intersection(cells_of(position), outline_.bounds), [&](Cell cell) {
      in_file.clear();
      for (const Tiles& tiles : stack) {
        if (const Tile tile = tiles[index_in(outline_.bounds, cell)]; tile != no_tile)
          in_file.push_back(tile);
      }
      if (!in_file.empty() && cells[index_in(outline_.bounds, cell)] != no_terrain) in_file.pop_back();
      const std::vector<CellTile>& derived = rule.at(cell, chunk->at(within(position, cell)));
      if (std::ranges::equal(in_file, derived, {}, {}, [&](const CellTile& tile) { return numbered(tile); }))
        return;
      fits = fits && in_file.size() <= 1;
      chunk->set(within(position, cell), in_file.empty() ? no_tile : in_file.front());
    });
    grid.replace(position, chunk);
  });
  return fits ? std::optional(std::move(grid)) : std::nullopt;
}

}  // namespace cotile::tiled
