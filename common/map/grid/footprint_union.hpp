#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "common/map/grid/footprint.hpp"

namespace cotile {

// Lays footprints over each other. Where they overlap, the later one wins.
class FootprintUnion {
 public:
  FootprintUnion() = default;
  FootprintUnion(const FootprintUnion&) = delete;
  FootprintUnion& operator=(const FootprintUnion&) = delete;

  // The footprint counts from `origin`.
  void add(const Footprint& footprint, Corner origin);

  // How many squares of 64 x 64 corners it reaches.
  [[nodiscard]] std::size_t square_count() const { return squares_.size(); }
  // One for each of those squares.
  [[nodiscard]] std::vector<Footprint> parts() const;

 private:
  struct Row {
    std::uint64_t covered = 0;  // A bit for each corner.
    std::array<TerrainId, chunk_cells> terrains{};
  };
  using Square = std::array<Row, chunk_cells>;

  void look_up(ChunkPosition position);

  std::map<ChunkPosition, Square> squares_;
  // The last one that was looked up, which is nearly always the next.
  Square* recent_ = nullptr;
  CellRect recent_cells_;
};

}  // namespace cotile
