#include "cotile/map/tile_layer.hpp"

#include <utility>

namespace cotile {
namespace {

template <typename Unit>
auto read(const TileLayer& layer, Point<Unit> point) {
  const ChunkPosition position{floor_divide(point.x, chunk_cells), floor_divide(point.y, chunk_cells)};
  const CellRect origin = cells_of(position);
  return layer.chunk(position).at(Point<Unit>{point.x - origin.x, point.y - origin.y});
}

}  // namespace

TerrainId TileLayer::at(Corner corner) const {
  return read(*this, corner);
}

CellCorners TileLayer::at(Cell cell) const {
  return read(*this, cell);
}

const Chunk& TileLayer::chunk(ChunkPosition position) const {
  const auto found = chunks_.find(position);
  return found == chunks_.end() ? unpainted_ : *found->second;
}

std::shared_ptr<const Chunk> TileLayer::share(ChunkPosition position) const {
  const auto found = chunks_.find(position);
  return found == chunks_.end() ? nullptr : found->second;
}

void TileLayer::replace(ChunkPosition position, std::shared_ptr<const Chunk> chunk) {
  if (!chunk || chunk->holds_only(base_)) {
    chunks_.erase(position);
  } else {
    chunks_[position] = std::move(chunk);
  }
}

Chunk& TileLayer::edit(ChunkPosition position) {
  std::shared_ptr<const Chunk>& stored = chunks_[position];
  if (stored.use_count() != 1) stored = std::make_shared<Chunk>(stored ? *stored : unpainted_);
  return const_cast<Chunk&>(*stored);
}

void TileLayer::write(const Footprint& footprint) {
  for_each_chunk(footprint, [this](ChunkPosition position, Runs runs) { edit(position).write(runs); });
}

}  // namespace cotile
