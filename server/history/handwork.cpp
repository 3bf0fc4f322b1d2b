#include "cotile/history/handwork.hpp"

#include <algorithm>
#include <bit>

#include "cotile/map/runs.hpp"

namespace cotile {
namespace {

using Bits = Handwork::Bits;
constexpr std::int32_t word_bits = 64;
constexpr std::int32_t corner_count = chunk_corners * chunk_corners;

// Row by row through its chunk, as runs count.
std::int32_t number_of(Corner corner) {
  return (corner.y * chunk_corners) + corner.x;
}

void set(Bits& bits, std::int32_t first, std::int32_t count, bool value) {
  for (const std::int32_t end = first + count; first < end;) {
    const std::int32_t offset = first % word_bits;
    const std::int32_t length = std::min(end - first, word_bits - offset);
    const std::uint64_t covered = (~std::uint64_t{0} >> (word_bits - length)) << offset;
    std::uint64_t& word = bits.at(static_cast<std::size_t>(first / word_bits));
    word = value ? word | covered : word & ~covered;
    first += length;
  }
}

// The first bit from `first` on that has the value, or else `end`.
std::int32_t find(const Bits& bits, std::int32_t first, std::int32_t end, bool value) {
  for (; first < end; first += word_bits - (first % word_bits)) {
    const std::uint64_t word = bits.at(static_cast<std::size_t>(first / word_bits));
    const std::uint64_t ahead = (value ? word : ~word) >> (first % word_bits);
    if (ahead != 0) return std::min(end, first + std::countr_zero(ahead));
  }
  return end;
}

// Calls visit(begin, end) for each unbroken stretch of bits that have the value.
void for_each_stretch(const Bits& bits, std::int32_t first, std::int32_t end, bool value, const auto& visit) {
  for (std::int32_t begin = find(bits, first, end, value); begin < end;) {
    const std::int32_t after = find(bits, begin, end, !value);
    visit(begin, after);
    begin = find(bits, after, end, value);
  }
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
  Bits& bits = chunks_[chunk];
  const auto note_run = [&](std::int32_t first, std::int32_t count, TerrainId) {
    set(bits, first, count, by_hand);
  };
  // A stamped tile is spared by sparing its cell's corners.
  const auto note_stamp = [&](Override stamped) {
    if (!by_hand) return;
    set(bits, number_of({stamped.cell.x, stamped.cell.y}), 2, true);
    set(bits, number_of({stamped.cell.x, stamped.cell.y + 1}), 2, true);
  };
  read_runs(runs, note_run, note_stamp);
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
  const Cell inside = within(found->first.position, cell);
  return std::ranges::any_of(std::array{inside.y, inside.y + 1}, [&](std::int32_t y) {
    const std::int32_t left = number_of({inside.x, y});
    return find(found->second, left, left + 2, true) < left + 2;
  });
}

std::string Handwork::runs_of(ChunkSubject where, Runs chunk) const {
  const auto found = chunks_.find(where);
  if (found == chunks_.end()) return {};
  std::string runs;
  std::int32_t written = 0;
  const auto keep_handmade = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    for_each_stretch(found->second, first, first + count, true, [&](std::int32_t begin, std::int32_t end) {
      if (begin > written) put_run(runs, static_cast<std::size_t>(begin - written), skipped_corner);
      put_run(runs, static_cast<std::size_t>(end - begin), terrain);
      written = end;
    });
  };
  read_runs(chunk, keep_handmade, [](Override) {});
  return runs;
}

bool Handwork::covers(ChunkSubject where) const {
  const auto found = chunks_.find(where);
  return found != chunks_.end() && find(found->second, 0, corner_count, false) == corner_count;
}

Footprint Handwork::spare(LayerId layer, const Footprint& footprint) const {
  static constexpr Bits untouched{};
  Footprint kept;
  for (const Span& span : footprint) {
    for (std::int32_t x = span.begin; x < span.end;) {
      const ChunkPosition position = chunk_holding({x, span.y});
      const CellRect cells = cells_of(position);
      const std::int32_t end = std::min(span.end, cells.right());
      const auto found = chunks_.find({layer, position});
      const std::int32_t offset = number_of({-cells.x, span.y - cells.y});
      for_each_stretch(found == chunks_.end() ? untouched : found->second, offset + x, offset + end, false,
                       [&](std::int32_t first, std::int32_t after) {
                         append(kept, {span.y, first - offset, after - offset, span.terrain});
                       });
      x = end;
    }
  }
  return kept;
}

}  // namespace cotile
