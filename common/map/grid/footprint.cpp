#include "common/map/grid/footprint.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "common/map/grid/runs.hpp"

namespace cotile {
namespace {

// Encodes a write as runs, merging neighbours so that a chunk that is covered whole is a single run.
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
    return bytes_.view();
  }

 private:
  void put(std::int32_t count, TerrainId terrain) {
    if (count > 0) put_run(bytes_, static_cast<std::size_t>(count), terrain);
  }

  ByteBuffer<std::size_t{2} * chunk_corners * chunk_corners> bytes_;  // At worst, each corner is a run.
  std::int32_t begin_ = 0;                                            // Of the run that is not yet in bytes_.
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

// Null if the footprint does not cover the corner.
const Span* span_at(const Footprint& footprint, Corner corner) {
  const auto span = std::ranges::upper_bound(footprint, std::pair(corner.y, corner.x), {},
                                             [](const Span& other) { return std::pair(other.y, other.end); });
  return span != footprint.end() && span->y == corner.y && span->begin <= corner.x ? &*span : nullptr;
}

// The spans of one row that are still to be written. Unlike a std::span, it costs nothing to leave unset.
struct Row {
  const Span* next;
  const Span* end;
};

// Takes the part of a row that lies in the chunk, and drops the spans that no later chunk needs.
void write_row(Row& row, CornerRect chunk, RunWriter& writer) {
  while (row.next != row.end && row.next->end <= chunk.x) ++row.next;
  for (const Span* span = row.next; span != row.end && span->begin < chunk.right(); ++span) {
    const std::int32_t offset = ((span->y - chunk.y) * chunk_corners) - chunk.x;
    writer.add(offset + std::max(span->begin, chunk.x), offset + std::min(span->end, chunk.right()),
               span->terrain);
  }
}

// `spans` are all that touch one row of chunks.
void for_each_chunk_in_row(std::span<const Span> spans, std::int32_t chunk_y,
                           const std::function<void(ChunkPosition, Runs)>& visit) {
  std::array<Row, chunk_corners> rows;
  std::size_t row_count = 0;
  std::int32_t left = std::numeric_limits<std::int32_t>::max();
  std::int32_t right = std::numeric_limits<std::int32_t>::min();
  for (const Span& span : spans) {
    if (row_count == 0 || rows[row_count - 1].next->y != span.y) rows[row_count++].next = &span;
    rows[row_count - 1].end = &span + 1;
    left = std::min(left, span.begin);
    right = std::max(right, span.end);
  }

  RunWriter writer;
  for (std::int32_t chunk_x = first_chunk(left); chunk_x <= last_chunk(right - 1); ++chunk_x) {
    const ChunkPosition position{chunk_x, chunk_y};
    const CornerRect corners = corners_of(cells_of(position));
    writer.restart();
    for (Row& row : std::span(rows).first(row_count)) write_row(row, corners, writer);
    if (const Runs runs = writer.finish(); !runs.empty()) visit(position, runs);
  }
}

}  // namespace

std::int64_t corner_count_of(const Footprint& footprint) {
  std::int64_t count = 0;
  for (const Span& span : footprint) count += span.end - span.begin;
  return count;
}

void for_each_chunk(const Footprint& footprint, const std::function<void(ChunkPosition, Runs)>& visit) {
  if (footprint.empty()) return;
  for (std::int32_t y = first_chunk(footprint.front().y); y <= last_chunk(footprint.back().y); ++y) {
    const auto begin = std::ranges::lower_bound(footprint, y * chunk_cells, {}, &Span::y);
    const auto end = std::ranges::upper_bound(footprint, (y + 1) * chunk_cells, {}, &Span::y);
    if (begin != end) for_each_chunk_in_row({begin, end}, y, visit);
  }
}

void add_run(Footprint& footprint, CornerRect area, std::int32_t first, std::int32_t count,
             TerrainId terrain) {
  for (const std::int32_t end = first + count; first < end;) {
    const std::int32_t column = first % area.width;
    const std::int32_t length = std::min(end - first, area.width - column);
    footprint.push_back({area.y + (first / area.width), area.x + column, area.x + column + length, terrain});
    first += length;
  }
}

Footprint footprint_of(ChunkPosition position, Runs runs) {
  Footprint footprint;
  const auto add_rows = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    add_run(footprint, corners_of(cells_of(position)), first, count, terrain);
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

void append(Footprint& footprint, const Span& span) {
  const bool continues = !footprint.empty() && footprint.back().y == span.y &&
                         footprint.back().end == span.begin && footprint.back().terrain == span.terrain;
  if (continues) {
    footprint.back().end = span.end;
  } else {
    footprint.push_back(span);
  }
}

bool covers(const Footprint& footprint, Corner corner) {
  return span_at(footprint, corner) != nullptr;
}

std::vector<Corner> corners_beside(const Footprint& footprint) {
  std::vector<Corner> beside;
  for (const Span& span : footprint) {
    for (const std::int32_t y : {span.y - 1, span.y, span.y + 1}) {
      for (std::int32_t x = span.begin - 1; x <= span.end;) {
        const Span* covering = span_at(footprint, {x, y});
        if (covering == nullptr) beside.push_back({x, y});
        x = covering == nullptr ? x + 1 : covering->end;
      }
    }
  }
  std::ranges::sort(beside, {}, [](Corner corner) { return std::pair(corner.y, corner.x); });
  beside.erase(std::unique(beside.begin(), beside.end()), beside.end());
  return beside;
}

}  // namespace cotile
