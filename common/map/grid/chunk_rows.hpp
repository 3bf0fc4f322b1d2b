#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/map/grid/chunk.hpp"

namespace cotile {

// A chunk's corners a row at a time, for rules that scan whole chunks. Valid until the chunk changes.
class ChunkRows {
 public:
  using Row = std::span<const TerrainId, chunk_corners>;

  explicit ChunkRows(const Chunk& chunk) : corners_(chunk.corners_) { uniform_row_.fill(chunk.uniform_); }

  Row operator[](std::int32_t y) const {
    if (corners_.empty()) return uniform_row_;
    return corners_.subspan(static_cast<std::size_t>(y) * chunk_corners).first<chunk_corners>();
  }

 private:
  std::span<const TerrainId> corners_;
  std::array<TerrainId, chunk_corners> uniform_row_{};
};

}  // namespace cotile
