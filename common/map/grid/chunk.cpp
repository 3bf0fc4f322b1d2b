#include "common/map/grid/chunk.hpp"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <utility>

#include "common/base/bytes.hpp"

namespace cotile {
namespace {

constexpr std::size_t corner_count = std::size_t{chunk_corners} * chunk_corners;

std::size_t index_of(std::int32_t x, std::int32_t y) {
  return (static_cast<std::size_t>(y) * chunk_corners) + static_cast<std::size_t>(x);
}

// The first override at or after the cell, in reading order.
auto find_from(auto& overrides, Cell cell) {
  return std::ranges::lower_bound(overrides, std::pair(cell.y, cell.x), {}, [](const Override& other) {
    return std::pair(other.cell.y, other.cell.x);
  });
}

std::string encode_corners(const std::vector<TerrainId>& corners, TerrainId uniform) {
  std::string runs;
  if (corners.empty()) put_run(runs, corner_count, uniform);
  put_runs(runs, corners);
  return runs;
}

// The FNV-1a hash of the bytes that are pushed.
struct Fnv1a {
  std::uint32_t hash = 2'166'136'261;

  void push_back(char byte) {
    constexpr std::uint32_t prime = 16'777'619;
    hash = (hash ^ static_cast<std::uint8_t>(byte)) * prime;
  }
};

}  // namespace

Mask mask_of(CellCorners corners, TerrainId terrain) {
  unsigned mask = 0;
  for (unsigned bit = 0; bit < corners.size(); ++bit) {
    if (corners[bit] == terrain) mask |= 1U << bit;
  }
  return static_cast<Mask>(mask);
}

std::optional<Chunk> Chunk::decode(Runs runs) {
  Chunk chunk(skipped_corner);
  if (!chunk.write(runs) || chunk.holds(skipped_corner)) return std::nullopt;
  return chunk;
}

std::string Chunk::encode() const {
  std::string runs = encode_corners(corners_, uniform_);
  put_overrides(runs, overrides_);
  return runs;
}

std::uint32_t Chunk::checksum() const {
  Fnv1a encoded;
  for (const char byte : encode_corners(corners_, uniform_)) encoded.push_back(byte);
  put_overrides(encoded, overrides_);
  return encoded.hash;
}

TerrainId Chunk::at(Corner corner) const {
  return corners_.empty() ? uniform_ : corners_[index_of(corner.x, corner.y)];
}

CellCorners Chunk::at(Cell cell) const {
  if (corners_.empty()) return {uniform_, uniform_, uniform_, uniform_};
  const std::size_t top = index_of(cell.x, cell.y);
  const std::size_t bottom = top + chunk_corners;
  return {corners_[top], corners_[top + 1], corners_[bottom], corners_[bottom + 1]};
}

bool Chunk::holds(TerrainId terrain) const {
  if (corners_.empty()) return uniform_ == terrain;
  return std::memchr(corners_.data(), raw(terrain), corner_count) != nullptr;
}

bool Chunk::holds_only(TerrainId terrain) const {
  return overrides_.empty() && corners_hold_only(terrain);
}

bool Chunk::corners_hold_only(TerrainId terrain) const {
  if (corners_.empty()) return uniform_ == terrain;
  // Comparing the array with itself, shifted by one, checks that every corner equals the next.
  return corners_.front() == terrain && std::memcmp(corners_.data(), &corners_[1], corner_count - 1) == 0;
}

void Chunk::set(Corner corner, TerrainId terrain) {
  fill(index_of(corner.x, corner.y), 1, terrain);
}

Tile Chunk::tile_at(Cell cell) const {
  const auto found = find_from(overrides_, cell);
  return found != overrides_.end() && found->cell == cell ? found->tile : derived_tile;
}

void Chunk::set(Cell cell, Tile tile) {
  const auto at = find_from(overrides_, cell);
  if (at == overrides_.end() || at->cell != cell) {
    if (tile != derived_tile) overrides_.insert(at, {cell, tile});
  } else if (tile == derived_tile) {
    overrides_.erase(at);
  } else {
    at->tile = tile;
  }
}

bool Chunk::write(Runs runs) {
  const bool keeps_border = runs.starts_with(keep_border_mark);
  if (keeps_border && !overrides_.empty()) drop_overrides_inside(runs);
  bool spans_a_row = false;
  const auto write_run = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    spans_a_row = spans_a_row || count >= chunk_cells - 1;
    if (static_cast<std::size_t>(count) == corner_count) {
      *this = Chunk(terrain);
      return;
    }
    fill(static_cast<std::size_t>(first), static_cast<std::size_t>(count), terrain);
    if (!keeps_border && !overrides_.empty()) drop_overrides_at(first, count);
  };
  const auto write_override = [this](Override next) {
    // They come in reading order, so a chunk that is being decoded needs no search.
    const auto place_of = [](Override other) { return index_of(other.cell.x, other.cell.y); };
    const bool is_last = overrides_.empty() || place_of(overrides_.back()) < place_of(next);
    if (is_last && next.tile != derived_tile) {
      overrides_.push_back(next);
    } else {
      set(next.cell, next.tile);
    }
  };
  const bool sound = read_runs(runs, write_run, write_override);

  // A large area is often covered in pieces, such as a border first and then the rest.
  if (spans_a_row && !corners_.empty() && corners_hold_only(corners_.front())) {
    uniform_ = corners_.front();
    corners_ = std::vector<TerrainId>();
  }
  return sound;
}

// Drops the overrides of the cells that have a corner in the run: those above and below each of its rows.
void Chunk::drop_overrides_at(std::int32_t first, std::int32_t count) {
  const std::int32_t last = first + count - 1;
  for (std::int32_t y = first / chunk_corners; y <= last / chunk_corners; ++y) {
    const std::int32_t left = std::max(first - (y * chunk_corners), 0);
    const std::int32_t right = last - (y * chunk_corners);
    for (const std::int32_t row : {y - 1, y}) {
      overrides_.erase(find_from(overrides_, {left - 1, row}), find_from(overrides_, {right + 1, row}));
    }
  }
}

void Chunk::drop_overrides_inside(Runs runs) {
  std::bitset<corner_count> covered;
  const auto cover = [&](std::int32_t first, std::int32_t count, TerrainId) {
    for (std::int32_t corner = first; corner < first + count; ++corner) {
      covered[static_cast<std::size_t>(corner)] = true;
    }
  };
  read_runs(runs, cover, [](Override) {});
  std::erase_if(overrides_, [&](Override present) {
    const std::size_t top = index_of(present.cell.x, present.cell.y);
    const std::size_t bottom = top + chunk_corners;
    return covered[top] && covered[top + 1] && covered[bottom] && covered[bottom + 1];
  });
}

void Chunk::fill(std::size_t first, std::size_t count, TerrainId terrain) {
  if (corners_.empty()) {
    if (terrain == uniform_) return;
    corners_.assign(corner_count, uniform_);
  }
  std::memset(&corners_[first], raw(terrain), count);
}

bool operator==(const Chunk& a, const Chunk& b) {
  if (a.overrides_ != b.overrides_) return false;
  if (a.corners_.empty()) return b.corners_hold_only(a.uniform_);
  if (b.corners_.empty()) return a.corners_hold_only(b.uniform_);
  return std::memcmp(a.corners_.data(), b.corners_.data(), corner_count) == 0;
}

}  // namespace cotile
