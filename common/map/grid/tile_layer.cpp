#include "common/map/grid/tile_layer.hpp"

#include <utility>

namespace cotile {

TerrainId TileLayer::at(Corner corner) const {
  // A replica may hold only some of the chunks that share a corner on a border.
  for (const Cell cell : {Cell{corner.x, corner.y}, Cell{corner.x - 1, corner.y},
                          Cell{corner.x, corner.y - 1}, Cell{corner.x - 1, corner.y - 1}}) {
    const auto stored = chunks_.find(chunk_holding(cell));
    if (stored != chunks_.end()) return stored->second->at(within(stored->first, corner));
  }
  return base_;
}

CellCorners TileLayer::at(Cell cell) const {
  const ChunkPosition position = chunk_holding(cell);
  return chunk(position).at(within(position, cell));
}

Tile TileLayer::tile_at(Cell cell) const {
  const ChunkPosition position = chunk_holding(cell);
  return chunk(position).tile_at(within(position, cell));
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
