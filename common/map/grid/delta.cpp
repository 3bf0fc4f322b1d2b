#include "common/map/grid/delta.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <map>
#include <optional>

#include "common/base/bytes.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/grid/chunk_rows.hpp"

namespace cotile {
namespace {

// One bit for each cell across a chunk.
using Columns = std::uint64_t;
static_assert(std::numeric_limits<Columns>::digits == chunk_cells);

// A delta's header takes about as many bytes as this many cells, so a smaller gap is cheaper to send.
constexpr std::int32_t gap_cells_min = 16;

// The corners of a chunk that took one terrain.
class Taken {
 public:
  void add(Corner corner) {
    Row& row = rows_[static_cast<std::size_t>(corner.y)];
    if (corner.x < chunk_cells) row.left |= Columns{1} << corner.x;
    if (corner.x > 0) row.right |= Columns{1} << (corner.x - 1);
  }

  [[nodiscard]] Columns cells_in_row(std::int32_t y) const {
    return row(y).left | row(y).right | row(y + 1).left | row(y + 1).right;
  }

  [[nodiscard]] unsigned mask(Cell cell) const {
    return row(cell.y).pair(cell.x) | (row(cell.y + 1).pair(cell.x) << 2U);
  }

 private:
  // A row of corners, as the cells that have one of them on their left and on their right.
  struct Row {
    Columns left = 0;
    Columns right = 0;

    [[nodiscard]] unsigned pair(std::int32_t x) const {
      return static_cast<unsigned>(((left >> x) & 1U) | (((right >> x) & 1U) << 1U));
    }
  };

  [[nodiscard]] const Row& row(std::int32_t y) const { return rows_[static_cast<std::size_t>(y)]; }

  std::array<Row, chunk_corners> rows_;
};

std::map<TerrainId, Taken> changes_between(const Chunk& before, const Chunk& after) {
  std::map<TerrainId, Taken> changes;
  const ChunkRows old_rows(before);
  const ChunkRows new_rows(after);
  for (std::int32_t y = 0; y < chunk_corners; ++y) {
    const ChunkRows::Row old_row = old_rows[y];
    const ChunkRows::Row new_row = new_rows[y];
    if (std::memcmp(old_row.data(), new_row.data(), chunk_corners) == 0) continue;
    for (std::size_t x = 0; x < chunk_corners; ++x) {
      if (old_row[x] != new_row[x]) changes[new_row[x]].add({static_cast<std::int32_t>(x), y});
    }
  }
  return changes;
}

// The leftmost of the columns, up to the first gap that is worth a new delta in a band this tall.
Columns first_cluster(Columns columns, std::int32_t height) {
  Columns rest = columns;
  for (;;) {
    const int end = std::countr_one(rest | (rest - 1));  // The end of the lowest run of ones.
    if (end == chunk_cells) return columns;
    rest = (rest >> end) << end;
    if (rest == 0 || (std::countr_zero(rest) - end) * height >= gap_cells_min) return columns & ~rest;
  }
}

// Tight boxes round the changed cells: bands of consecutive rows, each cut at its wide gaps.
template <typename Visit>
void for_each_box(const Taken& taken, Visit visit) {
  for (std::int32_t y = 0; y < chunk_cells; ++y) {
    const std::int32_t band_top = y;
    Columns columns = 0;
    for (; y < chunk_cells && taken.cells_in_row(y) != 0; ++y) columns |= taken.cells_in_row(y);

    while (columns != 0) {
      const Columns cluster = first_cluster(columns, y - band_top);
      columns &= ~cluster;
      std::int32_t top = band_top;
      std::int32_t bottom = y;
      while ((taken.cells_in_row(top) & cluster) == 0) ++top;
      while ((taken.cells_in_row(bottom - 1) & cluster) == 0) --bottom;
      const std::int32_t left = std::countr_zero(cluster);
      visit(CellRect{left, top, chunk_cells - std::countl_zero(cluster) - left, bottom - top});
    }
  }
}

void put_masks(std::string& out, const Taken& taken, CellRect box) {
  bool high_half = false;
  for_each_point(box, [&](Cell cell) {
    if (high_half) {
      out.back() = static_cast<char>(static_cast<unsigned char>(out.back()) | (taken.mask(cell) << 4U));
    } else {
      out.push_back(static_cast<char>(taken.mask(cell)));
    }
    high_half = !high_half;
  });
}

bool lies_in_one_chunk(std::int32_t start, std::uint64_t length) {
  constexpr std::int32_t reach = coordinate_max + chunk_cells;
  if (start < -reach || start > reach || length == 0) return false;
  const std::int32_t room = ((floor_divide(start, chunk_cells) + 1) * chunk_cells) - start;
  return length <= static_cast<std::uint64_t>(room);
}

std::optional<Delta> read_delta(ByteReader& reader) {
  const std::uint64_t layer = reader.varint();
  const std::uint64_t terrain = reader.varint();
  const std::int32_t x = reader.zigzag();
  const std::int32_t y = reader.zigzag();
  const std::uint64_t width = reader.varint();
  const std::uint64_t height = reader.varint();
  if (layer > std::numeric_limits<std::uint32_t>::max() || terrain > raw(last_terrain)) return std::nullopt;
  if (!lies_in_one_chunk(x, width) || !lies_in_one_chunk(y, height)) return std::nullopt;

  const std::string_view masks = reader.bytes(((width * height) + 1) / 2);
  if (reader.failed()) return std::nullopt;
  return Delta{static_cast<LayerId>(layer),
               static_cast<TerrainId>(terrain),
               {x, y, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)},
               masks};
}

}  // namespace

ChunkPosition Delta::chunk() const {
  return {floor_divide(cells.x, chunk_cells), floor_divide(cells.y, chunk_cells)};
}

void append_deltas(std::string& out, LayerId layer, ChunkPosition position, const Chunk& before,
                   const Chunk& after) {
  const CellRect origin = cells_of(position);
  for (const auto& change : changes_between(before, after)) {
    for_each_box(change.second, [&](CellRect box) {
      put_varint(out, raw(layer));
      put_varint(out, raw(change.first));
      put_zigzag(out, origin.x + box.x);
      put_zigzag(out, origin.y + box.y);
      put_varint(out, static_cast<std::uint64_t>(box.width));
      put_varint(out, static_cast<std::uint64_t>(box.height));
      put_masks(out, change.second, box);
    });
  }
}

bool for_each_delta(std::string_view packed, const std::function<void(const Delta&)>& visit) {
  for (ByteReader reader(packed); !reader.done();) {
    const std::optional<Delta> delta = read_delta(reader);
    if (!delta) return false;
    visit(*delta);
  }
  return true;
}

void apply(const Delta& delta, Chunk& chunk) {
  const CellRect origin = cells_of(delta.chunk());
  std::size_t index = 0;
  for_each_point(delta.cells, [&](Cell cell) {
    const unsigned byte = static_cast<unsigned char>(delta.masks[index / 2]);
    const unsigned mask = index % 2 == 0 ? byte : byte >> 4U;
    ++index;
    for (std::int32_t bit = 0; bit < 4; ++bit) {
      if (((mask >> bit) & 1U) == 0) continue;
      chunk.set({cell.x - origin.x + (bit % 2), cell.y - origin.y + (bit / 2)}, delta.terrain);
    }
  });
}

std::vector<std::uint32_t> tile_delta(const Chunk& before, const Chunk& after) {
  constexpr std::uint32_t past_the_end = chunk_cells * chunk_cells;
  const auto index_at = [](const std::vector<Override>& overrides, std::size_t at) {
    if (at == overrides.size()) return past_the_end;
    return static_cast<std::uint32_t>((overrides[at].cell.y * chunk_cells) + overrides[at].cell.x);
  };
  std::vector<std::uint32_t> tiles;
  for (std::size_t old_at = 0, new_at = 0;;) {
    const std::uint32_t old_index = index_at(before.overrides(), old_at);
    const std::uint32_t new_index = index_at(after.overrides(), new_at);
    const std::uint32_t index = std::min(old_index, new_index);
    if (index == past_the_end) return tiles;
    const Tile old_tile = old_index == index ? before.overrides()[old_at++].tile : derived_tile;
    const Tile new_tile = new_index == index ? after.overrides()[new_at++].tile : derived_tile;
    if (old_tile != new_tile) tiles.insert(tiles.end(), {index, raw(new_tile)});
  }
}

bool apply_tile_delta(std::span<const std::uint32_t> tiles, Chunk& chunk) {
  for (; tiles.size() >= 2 && tiles[0] < chunk_cells * chunk_cells; tiles = tiles.subspan(2)) {
    const auto index = static_cast<std::int32_t>(tiles[0]);
    chunk.set(Cell{index % chunk_cells, index / chunk_cells}, Tile{tiles[1]});
  }
  return tiles.empty();
}

}  // namespace cotile
