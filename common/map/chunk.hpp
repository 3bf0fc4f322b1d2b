#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cotile/map/geometry.hpp"
#include "cotile/map/ids.hpp"

namespace cotile {

// Runs spell a chunk's 65 x 65 corners row by row, each as a varint count and a terrain byte. They are the
// one encoding of corners: on the wire, on disk and in history. As a write, they may skip corners and stop
// early.
using Runs = std::string_view;
inline constexpr TerrainId skipped_corner{255};

// A cell's corners, in the order of a mask's bits.
using CellCorners = std::array<TerrainId, 4>;

Mask mask_of(CellCorners corners, TerrainId terrain);

// Coordinates here count from the chunk's own top left.
class Chunk {
 public:
  explicit Chunk(TerrainId everywhere) : uniform_(everywhere) {}

  // Nothing unless the runs give every corner a terrain.
  static std::optional<Chunk> decode(Runs runs);
  [[nodiscard]] std::string encode() const;
  [[nodiscard]] std::uint32_t checksum() const;

  [[nodiscard]] TerrainId at(Corner corner) const;
  [[nodiscard]] CellCorners at(Cell cell) const;
  [[nodiscard]] bool holds(TerrainId terrain) const;
  [[nodiscard]] bool holds_only(TerrainId terrain) const;

  void set(Corner corner, TerrainId terrain);

  // False if the runs are malformed, in which case those before the fault have been written.
  bool write(Runs runs);

  friend bool operator==(const Chunk& a, const Chunk& b);

 private:
  friend class ChunkRows;

  void fill(std::size_t first, std::size_t count, TerrainId terrain);

  TerrainId uniform_;
  std::vector<TerrainId> corners_;  // Empty while every corner holds uniform_.
};

}  // namespace cotile
