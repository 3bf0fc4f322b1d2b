#include "cotile/history/handwork.hpp"

#include <algorithm>
#include <utility>

#include "cotile/map/runs.hpp"

namespace cotile {
namespace {

std::size_t index(std::int32_t offset) {
  return static_cast<std::size_t>(offset);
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

}  // namespace

void Handwork::note(ChunkSubject chunk, Runs runs, bool by_hand) {
  if (!by_hand && !chunks_.contains(chunk)) return;
  Rows& rows = chunks_[chunk];
  for (const Span& span : footprint_of(ChunkPosition{}, runs)) {
    const Row covered = (Row().set() >> index(chunk_corners - (span.end - span.begin))) << index(span.begin);
    Row& row = rows.at(index(span.y));
    row = by_hand ? row | covered : row & ~covered;
  }
  if (!by_hand) return;
  // A stamped tile is spared by sparing its cell's corners.
  read_runs(
      runs, [](auto...) {},
      [&](Override stamped) {
        const Row both = Row(0b11) << index(stamped.cell.x);
        rows.at(index(stamped.cell.y)) |= both;
        rows.at(index(stamped.cell.y + 1)) |= both;
      });
}

void Handwork::note(ObjectId id, bool by_hand) {
  if (by_hand) {
    objects_.insert(id);
  } else {
    objects_.erase(id);
  }
}

void Handwork::take(const Subject& subject, const Handwork& from) {
  if (const auto* id = std::get_if<ObjectId>(&subject)) note(*id, from.includes(*id));
  if (const auto* chunk = std::get_if<ChunkSubject>(&subject)) {
    chunks_.erase(*chunk);
    if (const auto found = from.chunks_.find(*chunk); found != from.chunks_.end()) chunks_.insert(*found);
  }
}

bool Handwork::touches(LayerId layer, Cell cell) const {
  const auto found = chunks_.find({layer, chunk_holding(cell)});
  if (found == chunks_.end()) return false;
  const auto [x, y] = within(found->first.position, cell);
  const Row either_row = found->second.at(index(y)) | found->second.at(index(y + 1));
  return either_row[index(x)] || either_row[index(x + 1)];
}

std::string Handwork::runs_of(ChunkSubject where, const Chunk& chunk) const {
  const auto found = chunks_.find(where);
  if (found == chunks_.end() || std::ranges::all_of(found->second, &Row::none)) return {};
  Chunk handmade(skipped_corner);
  for (std::int32_t y = 0; y < chunk_corners; ++y) {
    const Row& row = found->second.at(index(y));
    if (row.none()) continue;
    for (std::int32_t x = 0; x < chunk_corners; ++x) {
      if (row[index(x)]) handmade.set({x, y}, chunk.at(Corner{x, y}));
    }
  }
  return handmade.encode();
}

Footprint Handwork::spare(LayerId layer, const Footprint& footprint) const {
  Footprint kept;
  for (const Span& span : footprint) {
    for (std::int32_t x = span.begin; x < span.end;) {
      const ChunkPosition position = chunk_holding({x, span.y});
      const CellRect cells = cells_of(position);
      const std::int32_t end = std::min(span.end, cells.right());
      const auto found = chunks_.find({layer, position});
      const Row row = found == chunks_.end() ? Row() : found->second.at(index(span.y - cells.y));
      if (row.none()) append(kept, {span.y, std::exchange(x, end), end, span.terrain});
      for (; x < end; ++x) {
        if (!row[index(x - cells.x)]) append(kept, {span.y, x, x + 1, span.terrain});
      }
    }
  }
  return kept;
}

}  // namespace cotile
