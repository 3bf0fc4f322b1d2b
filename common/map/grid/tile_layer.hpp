#pragma once

#include <memory>
#include <unordered_map>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/map/grid/footprint.hpp"

namespace cotile {

// An endless grid of corners. Chunks that nobody painted cost nothing, and copies of a layer share
// their chunks until one of them writes.
class TileLayer {
 public:
  using Chunks = std::unordered_map<ChunkPosition, std::shared_ptr<const Chunk>>;

  explicit TileLayer(TerrainId base) : unpainted_(base), base_(base) {}

  [[nodiscard]] TerrainId base() const { return base_; }
  [[nodiscard]] TerrainId at(Corner corner) const;
  [[nodiscard]] CellCorners at(Cell cell) const;
  [[nodiscard]] Tile tile_at(Cell cell) const;  // derived_tile where there is no override.

  // All base terrain where nothing is stored.
  [[nodiscard]] const Chunk& chunk(ChunkPosition position) const;

  // The stored chunks. One may have been erased back to the base terrain.
  [[nodiscard]] const Chunks& chunks() const { return chunks_; }

  // Null where nothing is stored.
  [[nodiscard]] std::shared_ptr<const Chunk> share(ChunkPosition position) const;

  // Null, or a chunk of nothing but the base terrain, frees the position. The chunk must not have been
  // created const: once nobody else shares it, it is edited in place.
  void replace(ChunkPosition position, std::shared_ptr<const Chunk> chunk);

  // Valid until the layer is next copied or shared.
  Chunk& edit(ChunkPosition position);

  void write(const Footprint& footprint);

 private:
  Chunks chunks_;
  Chunk unpainted_;
  TerrainId base_;
};

}  // namespace cotile
