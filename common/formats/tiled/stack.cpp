#include "common/formats/tiled/stack.hpp"

#include <algorithm>
#include <memory>
#include <utility>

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
CellCorners votes_of(Stack stack, std::size_t cell, const auto& corners_by_tile) {
  CellCorners votes = no_votes;
  for (const Tiles& tiles : stack) {
    if (tiles[cell] == no_tile) continue;
    const auto known = corners_by_tile.find(number_of(tiles[cell]));
    if (known == corners_by_tile.end()) continue;
    const CellCorners shown = flipped(known->second, raw(tiles[cell]));
    for (std::size_t corner = 0; corner < shown.size(); ++corner) {
      if (shown[corner] != no_terrain || votes[corner] == no_vote) votes[corner] = shown[corner];
    }
  }
  return votes;
}

}  // namespace

CellCorners flipped(CellCorners corners, std::uint32_t flips) {
  auto& [top_left, top_right, bottom_left, bottom_right] = corners;
  if ((flips & tile_flip_diagonal) != 0) std::swap(top_right, bottom_left);
  if ((flips & tile_flip_x) != 0) corners = {top_right, top_left, bottom_right, bottom_left};
  if ((flips & tile_flip_y) != 0) corners = {bottom_left, bottom_right, top_left, top_right};
  return corners;
}

TerrainId terrain_id_of(const Outline& outline, std::string_view name) {
  const auto found = std::ranges::find(outline.terrains, name, &Terrain::name);
  return found == outline.terrains.end() ? no_terrain : found->id;
}

LayerConverter::LayerConverter(const Outline& outline, SheetNumbers sheets, bool renumbers)
    : outline_(outline), sheets_(std::move(sheets)), renumbers_(renumbers) {}

Tile LayerConverter::numbered(const CellTile& tile) const {
  if (tile.terrain == nullptr) return renumbers_ ? renumbered(outline_.tilesets, tile.plain) : tile.plain;
  return Tile{sheets_.at(tile.terrain->id) +
              static_cast<std::uint32_t>(tile.tile - tile.terrain->sheet.tiles.data())};
}

// If a tile is in several corner sets, the set that covers most cells of the stack wins.
LayerConverter::CornersByTile LayerConverter::corners_by_tile(Stack stack) const {
  std::unordered_map<std::uint32_t, std::int64_t> uses;
  for (const Tiles& tiles : stack) {
    for (const Tile tile : tiles) {
      if (tile != no_tile && !outline_.corner_sets.empty()) ++uses[number_of(tile)];
    }
  }
  std::multimap<std::int64_t, CornersByTile, std::greater<>> sets;
  for (const CornerSet& set : outline_.corner_sets) {
    CornersByTile used;
    std::int64_t cells = 0;
    for (const CornerSet::Choice& choice : set.choices) {
      const auto use = uses.find(raw(choice.tile));
      if (use != uses.end() && used.emplace(use->first, choice.corners).second) cells += use->second;
    }
    sets.emplace(cells, std::move(used));
  }

  CornersByTile all;
  for (auto& [cells, set] : sets) all.merge(set);
  for (auto [id, number] : sheets_) {
    for (const SheetTile& tile : outline_.find(id)->sheet.tiles) {
      CellCorners& corners = all[number++];
      for (unsigned bit = 0; bit < corners.size(); ++bit)
        corners[bit] = (tile.mask >> bit & 1U) != 0 ? id : no_terrain;
    }
  }
  return all;
}

// Empty cells and plain tiles do not vote.
LayerConverter::Corners LayerConverter::vote(Stack stack, TerrainId base) const {
  const CornersByTile known = corners_by_tile(stack);
  const auto width = static_cast<std::size_t>(outline_.bounds.width);
  const auto height = static_cast<std::size_t>(outline_.bounds.height);
  Corners corners;
  corners.reserve((width + 1) * (height + 1));

  // The cells on either side of a row of corners, with one more at each end.
  std::vector<CellCorners> above(width + 2, no_votes);
  std::vector<CellCorners> below = above;
  for (std::size_t y = 0; y <= height; ++y) {
    std::swap(above, below);
    for (std::size_t x = 0; x < width; ++x)
      below[x + 1] = y < height ? votes_of(stack, (y * width) + x, known) : no_votes;
    for (std::size_t x = 0; x <= width; ++x)
      corners.push_back(winner({below[x + 1][0], below[x][1], above[x + 1][2], above[x][3]}, base));
  }
  return corners;
}

std::string LayerConverter::hidden_corners(Stack stack, const TileLayer& grid) const {
  const Corners voted = vote(stack, grid.base());
  const CornerRect all = corners_of(outline_.bounds);
  std::string lines;
  for_each_point(all, [&](Corner corner) {
    const TerrainId guess = voted[index_in(all, corner)];
    const TerrainId actual = grid.at(corner);
    const Terrain* terrain = outline_.find(actual);
    if (guess == (terrain == nullptr ? no_terrain : actual)) return;
    lines += fmt::format("{},{},{}\n", corner.x - all.x, corner.y - all.y,
                         terrain == nullptr ? "" : terrain->name);
  });
  return lines;
}

// Applies the recorded corners. Lines that are invalid, after the map was edited in Tiled, are skipped.
void LayerConverter::restore(Corners& corners, std::string_view hidden_corners) const {
  const CornerRect all{0, 0, outline_.bounds.width + 1, outline_.bounds.height + 1};
  for (const std::string_view line : split(hidden_corners, '\n')) {
    const std::vector<std::string_view> fields = split(line, ',');
    if (fields.size() < 3) continue;
    const Corner corner{parsed<std::int32_t>(fields[0]).value_or(-1),
                        parsed<std::int32_t>(fields[1]).value_or(-1)};
    if (all.contains(corner))
      corners[index_in(all, corner)] = terrain_id_of(outline_, {fields[2].begin(), line.end()});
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

LayerConverter::Unstacked LayerConverter::to_tiles(const Layer& layer, const TileLayer& grid) {
  std::map<Part, Tiles> parts;
  // Allocated first, so that the size limit is checked before any cell is visited.
  Tiles spare = new_tiles();
  CellTiles rule{outline_, layer};
  for_each_point(outline_.bounds, [&](Cell cell) {
    std::size_t plain_tiles = 0;
    for (const CellTile& tile : rule.at(cell, grid.at(cell), grid.tile_at(cell))) {
      Part part{Part::Kind::background};
      if (tile.terrain == nullptr) {
        part = {Part::Kind::plain, plain_tiles++};
      } else if (tile.tile->mask != 0) {
        part = {Part::Kind::sheet, static_cast<std::size_t>(tile.terrain - outline_.terrains.data())};
      }
      Tiles& tiles = parts[part];
      if (tiles.empty()) tiles = spare.empty() ? new_tiles() : std::exchange(spare, {});
      tiles[index_in(outline_.bounds, cell)] = numbered(tile);
    }
  });
  if (parts.empty()) parts[Part{}] = std::move(spare);

  Unstacked out;
  for (auto& [part, tiles] : parts) {
    out.parts.push_back(part);
    out.tiles.push_back(std::move(tiles));
  }
  out.hidden_corners = hidden_corners(out.tiles, grid);
  return out;
}

std::optional<TileLayer> LayerConverter::to_corners(const Layer& layer, Stack stack,
                                                    std::string_view hidden_corners) const {
  Corners corners = vote(stack, layer.base);
  restore(corners, hidden_corners);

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
