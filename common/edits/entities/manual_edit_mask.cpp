#include "common/edits/entities/manual_edit_mask.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "common/map/grid/chunk.hpp"
#include "common/map/projection.hpp"

namespace cotile {
namespace {

using Bits = ManualEditMask::Bits;
constexpr std::int32_t word_bits = 64;
static_assert(word_bits == chunk_cells);
constexpr std::int32_t corner_count = chunk_corners * chunk_corners;

// Counts row by row through the chunk, as runs do.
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
std::int32_t find(std::span<const std::uint64_t> bits, std::int32_t first, std::int32_t end, bool value) {
  for (; first < end; first += word_bits - (first % word_bits)) {
    const std::uint64_t word = bits[static_cast<std::size_t>(first / word_bits)];
    const std::uint64_t ahead = (value ? word : ~word) >> (first % word_bits);
    if (ahead != 0) return std::min(end, first + std::countr_zero(ahead));
  }
  return end;
}

// Calls visit(begin, end) for each unbroken stretch of bits that have the value.
void for_each_stretch(std::span<const std::uint64_t> bits, std::int32_t first, std::int32_t end, bool value,
                      const auto& visit) {
  for (std::int32_t begin = find(bits, first, end, value); begin < end;) {
    const std::int32_t after = find(bits, begin, end, !value);
    visit(begin, after);
    begin = find(bits, after, end, value);
  }
}

void set_corners(Bits& bits, Cell cell) {
  set(bits, number_of({cell.x, cell.y}), 2, true);
  set(bits, number_of({cell.x, cell.y + 1}), 2, true);
}

std::uint64_t word_from(const Bits& bits, std::int32_t first) {
  const auto index = static_cast<std::size_t>(first / word_bits);
  const std::int32_t offset = first % word_bits;
  return offset == 0 ? bits.at(index)
                     : (bits.at(index) >> offset) | (bits.at(index + 1) << (word_bits - offset));
}

bool has_all_corners(const Bits& bits, Cell cell) {
  const std::uint64_t top = word_from(bits, number_of({cell.x, cell.y}));
  const std::uint64_t bottom = word_from(bits, number_of({cell.x, cell.y + 1}));
  return (top & bottom & 3U) == 3U;
}

}  // namespace

ManualEditMask ManualEditMask::all_of(const Map& map) {
  ManualEditMask all;
  for (const auto& [layer, tiles] : map.tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) {
      all.add_content({layer, position}, chunk->encode(), tiles.base());
    }
  }
  for (const auto& [id, object] : map.scenery.objects()) all.note(id, true);
  return all;
}

void ManualEditMask::note(ChunkEntity where, Runs runs, bool by_hand, const Chunk& written) {
  if (!by_hand && !chunks_.contains(where)) return;
  Bits& bits = chunks_[where];
  // A bot's erasure or paste can cover some corners of a person's tile and leave the tile, which stays
  // theirs.
  std::set<Cell> remaining;
  if (!by_hand && runs.starts_with(keep_border_mark)) {
    for (const Override present : written.overrides()) {
      if (has_all_corners(bits, present.cell)) remaining.insert(present.cell);
    }
  }
  const auto note_run = [&](std::int32_t first, std::int32_t count, TerrainId) {
    set(bits, first, count, by_hand);
  };
  const auto note_stamp = [&](Override stamped) {
    if (by_hand) set_corners(bits, stamped.cell);
    remaining.erase(stamped.cell);
  };
  read_runs(runs, note_run, note_stamp);
  for (const Cell cell : remaining) set_corners(bits, cell);
}

void ManualEditMask::add_content(ChunkEntity where, Runs runs, TerrainId base) {
  Bits& bits = chunks_[where];
  const auto add_painted = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    if (terrain != base) set(bits, first, count, true);
  };
  read_runs(runs, add_painted, [&](Override stamped) { set_corners(bits, stamped.cell); });
}

void ManualEditMask::note(ObjectId id, bool by_hand) {
  if (by_hand) {
    objects_.insert(id);
  } else {
    objects_.erase(id);
  }
}

void ManualEditMask::take(ChunkEntity where, const ManualEditMask& from) {
  chunks_.erase(where);
  if (const auto found = from.chunks_.find(where); found != from.chunks_.end()) chunks_.insert(*found);
}

bool ManualEditMask::touches(LayerId layer, CellRect cells) const {
  return touches_grid(owner_of(layer), cells) || touches_grid(cell_grid_of(layer), cells);
}

bool ManualEditMask::touches_grid(LayerId layer, CellRect cells) const {
  bool touched = false;
  for_each_point(chunks_touching(grown(cells, 1)), [&](ChunkPosition position) {
    const auto found = chunks_.find({layer, position});
    if (found == chunks_.end()) return;
    const CornerRect part = intersection(points_of(layer, cells), corners_of(cells_of(position)));
    for (std::int32_t y = part.y; y < part.bottom() && !touched; ++y) {
      const std::int32_t first = number_of(within(position, Corner{part.x, y}));
      touched = find(found->second, first, first + part.width, true) < first + part.width;
    }
  });
  return touched;
}

bool ManualEditMask::lies_under(const Object& object, const Map& map) const {
  const CellRect cells = intersection(cells_touching(object, map.outline), map.outline.bounds);
  bool found = std::ranges::any_of(map.outline.layers, [&](const Layer& layer) {
    return layer.kind == LayerKind::tiles && touches(layer.id, cells);
  });
  map.scenery.for_each_touching(extent_of(object), [&](const Object& other) {
    found = found || (includes(other.id) && map.outline.find(other.layer) != nullptr);
  });
  return found;
}

std::string ManualEditMask::runs_of(ChunkEntity where, Runs chunk) const {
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

bool ManualEditMask::covers(ChunkEntity where) const {
  const auto found = chunks_.find(where);
  return found != chunks_.end() && find(found->second, 0, corner_count, false) == corner_count;
}

Footprint ManualEditMask::spare(LayerId layer, const Footprint& footprint) const {
  Footprint kept;
  for (const Span& span : footprint) {
    for (std::int32_t left = floor_divide(span.begin, chunk_cells) * chunk_cells; left < span.end;
         left += chunk_cells) {
      const std::array row{row_from(layer, {left, span.y}) |
                           (is_cell_grid(layer) ? cells_from(owner_of(layer), {left, span.y}) : 0)};
      for_each_stretch(row, std::max(span.begin - left, 0), std::min(span.end - left, chunk_cells), false,
                       [&](std::int32_t first, std::int32_t after) {
                         append(kept, {span.y, left + first, left + after, span.terrain});
                       });
    }
  }
  return kept;
}

std::uint64_t ManualEditMask::cells_from(LayerId layer, Corner first) const {
  const auto both_rows = [&](std::int32_t x) {
    return row_from(layer, {x, first.y}) | row_from(layer, {x, first.y + 1});
  };
  const std::uint64_t left = both_rows(first.x);
  return left | (left >> 1U) | (both_rows(first.x + chunk_cells) << (word_bits - 1));
}

std::uint64_t ManualEditMask::row_from(LayerId layer, Corner first) const {
  std::uint64_t row = 0;
  const ChunkRect holders = chunks_touching({first.x - 1, first.y - 1, 2, 2});
  for_each_point(holders, [&](ChunkPosition position) {
    const auto found = chunks_.find({layer, position});
    if (found == chunks_.end()) return;
    const Corner inside = within(position, first);
    const std::uint64_t word = word_from(found->second, number_of(inside));
    row |= inside.x == 0 ? word : word & 1U;  // The chunk on the left shares only the first corner.
  });
  return row;
}

}  // namespace cotile
