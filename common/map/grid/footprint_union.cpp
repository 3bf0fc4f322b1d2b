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
    for (Cell first{origin.x + span.begin, origin.y + span.y}; first.x < origin.x + span.end;) {
      const ChunkPosition position = chunk_holding(first);
      const auto [begin, y] = within(position, first);
      const std::int32_t count = std::min(origin.x + span.end - first.x, chunk_cells - begin);
      Row& row = square_at(position)[static_cast<std::size_t>(y)];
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

FootprintUnion::Square& FootprintUnion::square_at(ChunkPosition position) {
  if (recent_ == nullptr || position != recent_position_) {
    recent_ = &squares_[position];
    recent_position_ = position;
  }
  return *recent_;
}

}  // namespace cotile
