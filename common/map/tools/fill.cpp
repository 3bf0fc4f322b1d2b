#include "common/map/tools/fill.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <unordered_map>

#include "common/map/core/limits.hpp"
#include "common/map/grid/chunk_rows.hpp"

namespace cotile {
namespace {

using Bits = std::uint64_t;

std::int32_t offset_in_chunk(std::int32_t value) {
  return value - (floor_divide(value, chunk_cells) * chunk_cells);
}

Bits bits_from(std::int32_t first, std::int32_t count) {
  return count == 0 ? 0 : (~Bits{0} >> (chunk_cells - count)) << first;
}

// The corners that a fill may still take, one bit each. Chunks are read as the fill comes to them.
class OpenCorners {
 public:
  OpenCorners(const TileLayer& layer, TerrainId wanted, CornerRect bounds)
      : layer_(layer), wanted_(wanted), bounds_(bounds) {}

  // The first open corner of the row from `x` on, or else anything from `end` on.
  std::int32_t find(std::int32_t x, std::int32_t end, std::int32_t y) {
    for (; x < end; x += chunk_cells - offset_in_chunk(x)) {
      const Bits ahead = word(x, y) >> offset_in_chunk(x);
      if (ahead != 0) return x + std::countr_zero(ahead);
    }
    return end;
  }

  // Closes the open corners from `x` rightwards, and says where they ended.
  std::int32_t take_right(std::int32_t x, std::int32_t y) {
    for (;;) {
      Bits& bits = word(x, y);
      const std::int32_t offset = offset_in_chunk(x);
      const std::int32_t count = std::countr_one(bits >> offset);
      bits &= ~bits_from(offset, count);
      x += count;
      if (offset + count < chunk_cells) return x;
    }
  }

  // Closes the open corners to the left of `x`, and says where they began.
  std::int32_t take_left(std::int32_t x, std::int32_t y) {
    for (;;) {
      Bits& bits = word(x - 1, y);
      const std::int32_t room = offset_in_chunk(x - 1) + 1;
      const std::int32_t count = std::countl_one(bits << (chunk_cells - room));
      bits &= ~bits_from(room - count, count);
      x -= count;
      if (count < room) return x;
    }
  }

 private:
  // A bit for each corner of a chunk, except its last row and column, which the next chunks hold too.
  using Bitmap = std::array<Bits, chunk_cells>;

  Bits& word(std::int32_t x, std::int32_t y) {
    const ChunkPosition position{floor_divide(x, chunk_cells), floor_divide(y, chunk_cells)};
    const auto [found, is_new] = bitmaps_.try_emplace(position);
    if (is_new) read(position, found->second);
    return found->second[static_cast<std::size_t>(offset_in_chunk(y))];
  }

  void read(ChunkPosition position, Bitmap& bitmap) const {
    const CellRect origin = cells_of(position);
    const CornerRect inside = intersection(CornerRect{origin.x, origin.y, chunk_cells, chunk_cells}, bounds_);
    const Chunk& chunk = layer_.chunk(position);
    const bool all_wanted = chunk.holds_only(wanted_);
    const ChunkRows rows(chunk);
    for (std::int32_t y = inside.y; y < inside.bottom(); ++y) {
      const Bits wanted = all_wanted ? ~Bits{0} : wanted_in(rows[y - origin.y]);
      bitmap[static_cast<std::size_t>(y - origin.y)] = wanted & bits_from(inside.x - origin.x, inside.width);
    }
  }

  [[nodiscard]] Bits wanted_in(ChunkRows::Row row) const {
    Bits bits = 0;
    for (std::size_t x = 0; x < chunk_cells; ++x) bits |= static_cast<Bits>(row[x] == wanted_) << x;
    return bits;
  }

  const TileLayer& layer_;
  TerrainId wanted_;
  CornerRect bounds_;
  std::unordered_map<ChunkPosition, Bitmap> bitmaps_;
};

}  // namespace

std::optional<Footprint> fill_footprint(const TileLayer& layer, Corner start, TerrainId terrain,
                                        CornerRect bounds) {
  if (!bounds.contains(start)) return Footprint{};
  OpenCorners open(layer, layer.at(start), bounds);
  Footprint footprint;
  std::int64_t corners = 0;
  const auto take_touching = [&](std::int32_t begin, std::int32_t end, std::int32_t y) {
    for (std::int32_t x = open.find(begin, end, y); x < end; x = open.find(footprint.back().end, end, y)) {
      footprint.push_back({y, open.take_left(x, y), open.take_right(x, y), terrain});
      corners += footprint.back().end - footprint.back().begin;
    }
  };

  // The footprint is its own queue: each span that was taken is searched above and below, once.
  take_touching(start.x, start.x + 1, start.y);
  for (std::size_t next = 0; next < footprint.size();) {
    if (corners > edit_corners_max || footprint.size() > fill_spans_max) return std::nullopt;
    const Span span = footprint[next++];
    take_touching(span.begin, span.end, span.y - 1);
    take_touching(span.begin, span.end, span.y + 1);
  }
  std::ranges::sort(footprint,
                    [](Span a, Span b) { return std::tie(a.y, a.begin) < std::tie(b.y, b.begin); });
  return footprint;
}

}  // namespace cotile
