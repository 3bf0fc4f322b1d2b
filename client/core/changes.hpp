#pragma once

#include <memory>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/chunk.hpp"

namespace cotile {

struct ChunkChange {
  LayerId layer{};
  ChunkPosition position;
  // Never null and never equal. Where nothing is stored, or outside the subscribed area, a chunk is all
  // base terrain.
  std::shared_ptr<const Chunk> before;
  std::shared_ptr<const Chunk> after;
};

// How a client's map differs from when its user last looked.
struct Changes {
  bool outline = false;
  std::vector<ChunkChange> chunks;  // By layer, then position; each once.
  std::vector<ObjectId> objects;    // New, changed or gone; each once.

  [[nodiscard]] bool empty() const { return !outline && chunks.empty() && objects.empty(); }
};

}  // namespace cotile
