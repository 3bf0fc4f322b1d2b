#include "cotile/map/chunk.hpp"

#include <algorithm>
#include <cstring>

#include "cotile/map/bytes.hpp"
#include "cotile/map/runs.hpp"

namespace cotile {
namespace {

constexpr std::size_t corner_count = std::size_t{chunk_corners} * chunk_corners;

std::size_t index_of(std::int32_t x, std::int32_t y) {
  return (static_cast<std::size_t>(y) * chunk_corners) + static_cast<std::size_t>(x);
}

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
  std::string runs;
  if (corners_.empty()) put_run(runs, corner_count, uniform_);
  put_runs(runs, corners_);
  return runs;
}

std::uint32_t Chunk::checksum() const {
  constexpr std::uint32_t fnv_offset_basis = 2'166'136'261;
  constexpr std::uint32_t fnv_prime = 16'777'619;
  std::uint32_t hash = fnv_offset_basis;
  for (const char byte : encode()) hash = (hash ^ static_cast<std::uint8_t>(byte)) * fnv_prime;
  return hash;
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
  if (corners_.empty()) return uniform_ == terrain;
  // Every corner equals the next.
  return corners_.front() == terrain && std::memcmp(corners_.data(), &corners_[1], corner_count - 1) == 0;
}

void Chunk::set(Corner corner, TerrainId terrain) {
  fill(index_of(corner.x, corner.y), 1, terrain);
}

bool Chunk::write(Runs runs) {
  ByteReader reader(runs);
  std::size_t position = 0;
  std::size_t alike = 0;  // How many corners before `position` took the previous run's terrain.
  TerrainId previous = skipped_corner;
  while (!reader.done()) {
    const std::uint64_t claimed = reader.varint();
    const TerrainId terrain{reader.byte()};
    if (reader.failed() || claimed == 0 || claimed > corner_count - position) return false;

    const auto count = static_cast<std::size_t>(claimed);
    alike = terrain == previous ? alike + count : count;
    if (terrain != skipped_corner) {
      if (alike == corner_count) {
        *this = Chunk(terrain);
      } else {
        fill(position, count, terrain);
      }
    }
    position += count;
    previous = terrain;
  }
  return true;
}

void Chunk::fill(std::size_t first, std::size_t count, TerrainId terrain) {
  if (corners_.empty()) {
    if (terrain == uniform_) return;
    corners_.assign(corner_count, uniform_);
  }
  std::memset(&corners_[first], raw(terrain), count);
}

bool operator==(const Chunk& a, const Chunk& b) {
  if (a.corners_.empty()) return b.holds_only(a.uniform_);
  if (b.corners_.empty()) return a.holds_only(b.uniform_);
  return std::memcmp(a.corners_.data(), b.corners_.data(), corner_count) == 0;
}

}  // namespace cotile
