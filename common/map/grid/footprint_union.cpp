#include "common/map/grid/footprint_union.hpp"

#include <algorithm>
#include <bit>

namespace cotile {
namespace {

// The bits from `begin` up to, but without, `end`.
std::uint64_t bits_between(std::int32_t begin, std::int32_t end) {
  return (~std::uint64_t{0} >> (chunk_cells - (end - begin))) << begin;
}

}  // namespace

void FootprintUnion::add(const Footprint& footprint, Corner origin) {
  for (const Span& span : footprint) {
    const std::int32_t end = origin.x + span.end;
    for (Cell first{origin.x + span.begin, origin.y + span.y}; first.x < end;) {
      if (!recent_cells_.contains(first)) look_up(chunk_holding(first));
      const std::int32_t begin = first.x - recent_cells_.x;
      const std::int32_t count = std::min(end, recent_cells_.right()) - first.x;
      Row& row = (*recent_)[static_cast<std::size_t>(first.y - recent_cells_.y)];
      row.covered |= bits_between(begin, begin + count);
      std::fill_n(row.terrains.begin() + begin, count, span.terrain);
      first.x += count;
    }
  }
}

std::vector<Footprint> FootprintUnion::parts() const {
  std::vector<Footprint> parts;
  for (const auto& [position, square] : squares_) {
    const CellRect cells = cells_of(position);
    Footprint& part = parts.emplace_back();
    for (std::int32_t y = cells.y; const Row& row : square) {
      for (std::uint64_t rest = row.covered; rest != 0;) {
        const std::int32_t begin = std::countr_zero(rest);
        const TerrainId* first = row.terrains.data() + begin;
        const std::size_t length = run_length({first, first + std::countr_one(rest >> begin)});
        const std::int32_t end = begin + static_cast<std::int32_t>(length);
        part.push_back({y, cells.x + begin, cells.x + end, *first});
        rest &= ~bits_between(begin, end);
      }
      ++y;
    }
  }
  return parts;
}

void FootprintUnion::look_up(ChunkPosition position) {
  recent_ = &squares_[position];
  recent_cells_ = cells_of(position);
}

}  // namespace cotile
