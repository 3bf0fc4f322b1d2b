#include "cotile/history/handwork.hpp"

#include <algorithm>
#include <utility>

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
      const ChunkPosition position{floor_divide(x, chunk_cells), floor_divide(span.y, chunk_cells)};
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
