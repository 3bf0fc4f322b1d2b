#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/map/grid/runs.hpp"

namespace cotile {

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
  [[nodiscard]] bool holds_only(TerrainId terrain) const;  // False if it has overrides.

  // derived_tile where there is no override.
  [[nodiscard]] Tile tile_at(Cell cell) const;
  [[nodiscard]] const std::vector<Override>& overrides() const { return overrides_; }  // In reading order.

  // Unlike write(), it leaves overrides alone.
  void set(Corner corner, TerrainId terrain);
  void set(Cell cell, Tile tile);

  // False if the runs are malformed, in which case those before the fault have been written.
  bool write(Runs runs);

  friend bool operator==(const Chunk& a, const Chunk& b);

 private:
  friend class ChunkRows;

  void fill(std::size_t first, std::size_t count, TerrainId terrain);
  void drop_overrides_at(std::int32_t first, std::int32_t count);
  void drop_overrides_inside(Runs runs);
  [[nodiscard]] bool corners_hold_only(TerrainId terrain) const;

  TerrainId uniform_;
  std::vector<TerrainId> corners_;  // Empty while every corner holds uniform_.
  std::vector<Override> overrides_;
};

}  // namespace cotile
