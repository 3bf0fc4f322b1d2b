#include "cotile/map/footprint.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <span>
#include <string>

#include "cotile/map/runs.hpp"

namespace cotile {
namespace {

// Spells a write as runs, merging neighbours so that a chunk that is covered whole is a single run.
class RunWriter {
 public:
  void restart() {
    bytes_.clear();
    begin_ = 0;
    end_ = 0;
  }

  // The corners are counted row by row through the chunk, and come in that order.
  void add(std::int32_t begin, std::int32_t end, TerrainId terrain) {
    if (begin != end_ || terrain != terrain_) {
      put(end_ - begin_, terrain_);
      put(begin - end_, skipped_corner);
      begin_ = begin;
      terrain_ = terrain;
    }
    end_ = end;
  }

  Runs finish() {
    put(end_ - begin_, terrain_);
    return bytes_;
  }

 private:
  void put(std::int32_t count, TerrainId terrain) {
    if (count > 0) put_run(bytes_, static_cast<std::size_t>(count), terrain);
  }

  std::string bytes_;
  std::int32_t begin_ = 0;  // Of the run that is not yet in bytes_.
  std::int32_t end_ = 0;
  TerrainId terrain_{};
};

// The chunks, along one axis, that hold a corner.
std::int32_t first_chunk(std::int32_t corner) {
  return floor_divide(corner - 1, chunk_cells);
}

std::int32_t last_chunk(std::int32_t corner) {
  return floor_divide(corner, chunk_cells);
}

// Takes the part of a row that lies in the chunk, and drops the spans that no later chunk needs.
void write_row(std::span<const Span>& row, CornerRect chunk, RunWriter& writer) {
  while (!row.empty() && row.front().end <= chunk.x) row = row.subspan(1);
  for (const Span& span : row) {
    if (span.begin >= chunk.right()) break;
    const std::int32_t offset = ((span.y - chunk.y) * chunk_corners) - chunk.x;
    writer.add(offset + std::max(span.begin, chunk.x), offset + std::min(span.end, chunk.right()),
               span.terrain);
  }
}

// `spans` are all that touch one row of chunks.
void for_each_chunk_in_row(std::span<const Span> spans, std::int32_t chunk_y,
                           const std::function<void(ChunkPosition, Runs)>& visit) {
  std::array<std::span<const Span>, chunk_corners> storage;
  std::size_t row_count = 0;
  std::int32_t left = std::numeric_limits<std::int32_t>::max();
  std::int32_t right = std::numeric_limits<std::int32_t>::min();
  for (auto begin = spans.begin(); begin != spans.end();) {
    const auto end = std::find_if(begin, spans.end(), [&](const Span& span) { return span.y != begin->y; });
    const std::span<const Span> row(begin, end);
    storage[row_count++] = row;
    left = std::min(left, row.front().begin);
    right = std::max(right, row.back().end);
    begin = end;
  }

  RunWriter writer;
  for (std::int32_t chunk_x = first_chunk(left); chunk_x <= last_chunk(right - 1); ++chunk_x) {
    const ChunkPosition position{chunk_x, chunk_y};
    writer.restart();
    for (auto& row : std::span(storage).first(row_count))
      write_row(row, corners_of(cells_of(position)), writer);
    if (const Runs runs = writer.finish(); !runs.empty()) visit(position, runs);
  }
}

}  // namespace

void for_each_chunk(const Footprint& footprint, const std::function<void(ChunkPosition, Runs)>& visit) {
  if (footprint.empty()) return;
  for (std::int32_t y = first_chunk(footprint.front().y); y <= last_chunk(footprint.back().y); ++y) {
    const auto begin = std::ranges::lower_bound(footprint, y * chunk_cells, {}, &Span::y);
    const auto end = std::ranges::upper_bound(footprint, (y + 1) * chunk_cells, {}, &Span::y);
    if (begin != end) for_each_chunk_in_row({begin, end}, y, visit);
  }
}

Footprint footprint_of(ChunkPosition position, Runs runs) {
  const CellRect cells = cells_of(position);
  Footprint footprint;
  const auto add_rows = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    for (const std::int32_t end = first + count; first < end;) {
      const std::int32_t column = first % chunk_corners;
      const std::int32_t length = std::min(end - first, chunk_corners - column);
      footprint.push_back(
          {cells.y + (first / chunk_corners), cells.x + column, cells.x + column + length, terrain});
      first += length;
    }
  };
  read_runs(runs, add_rows, [](Override) {});
  return footprint;
}

void for_each_chunk(std::span<const Override> tiles, const std::function<void(ChunkPosition, Runs)>& visit) {
  std::map<ChunkPosition, std::vector<Override>> shares;
  for (const auto& [cell, tile] : tiles) {
    const ChunkPosition position = chunk_holding(cell);
    shares[position].push_back({within(position, cell), tile});
  }
  for (const auto& [position, share] : shares) {
    std::string runs;
    put_overrides(runs, share);
    visit(position, runs);
  }
}

bool cut_out(Footprint& footprint, CornerRect hole) {
  const auto is_hit = [&](const Span& span) {
    return overlaps(CornerRect{span.begin, span.y, span.end - span.begin, 1}, hole);
  };
  if (std::ranges::none_of(footprint, is_hit)) return false;

  Footprint kept;
  for (const Span& span : footprint) {
    if (!is_hit(span)) {
      kept.push_back(span);
      continue;
    }
    if (span.begin < hole.x) kept.push_back({span.y, span.begin, hole.x, span.terrain});
    if (span.end > hole.right()) kept.push_back({span.y, hole.right(), span.end, span.terrain});
  }
  footprint = std::move(kept);
  return true;
}

}  // namespace cotile
