#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/map.hpp"
#include "common/map/outline_delta.hpp"
#include "cotile/v1/socket.pb.h"
#include "server/room/broadcast/chunk_parts.hpp"

namespace cotile {

// What one commit changed, for the broadcaster to pass on.
struct ChangeSet {
  struct Tiles {
    LayerId layer{};
    std::shared_ptr<const Chunk> before;  // Null for all base terrain.
  };

  struct Deltas {
    std::string corners;
    std::vector<v1::Update::TileDelta> tiles;
    std::size_t tile_bytes = 0;
  };
  struct ChangedChunk {
    ChunkPosition position;
    std::vector<Tiles> layers;
    std::optional<Deltas> deltas;  // Computed when the first viewer needs them.
  };
  struct ChangedObject {
    ObjectId id{};
    std::shared_ptr<const Object> after;  // Null if it is gone.
    ChunkRect chunks_before;
    ChunkRect chunks_after;
  };

  std::optional<v1::Update> outline;  // Only the fields `outline` and `kept`.
  // The bounds or the grid have changed, or a layer is back, so clients may now see parts whose changes they
  // were not sent.
  bool uncovered = false;
  std::vector<ChangedChunk> chunks;
  std::vector<ChangedObject> objects;
};

// A chunk as clients are sent it, or the first part of a large one.
struct EncodedChunk {
  v1::Chunk message;
  ChunkParts rest;
  std::size_t bytes = 0;
};

// The map as the disk has it, which is all that clients ever see, in the forms that they are sent.
class CommittedState {
 public:
  CommittedState(Map map, Revision revision) : map_(std::move(map)), revision_(revision) {}

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] Revision revision() const { return revision_; }

  // Takes the changes of a commit that has reached the disk. `committed` needs only its chunks and objects.
  ChangeSet advance(std::optional<OutlineDelta> outline, const Map& committed,
                    const std::vector<Entity>& entities, Revision revision);

  // The result is cached, and valid until the next call.
  const EncodedChunk& chunk(ChunkPosition position);
  const ChangeSet::Deltas& deltas(ChangeSet::ChangedChunk& change) const;

  // As many of the area's rows as one frame of checksums takes. checksums() covers only those.
  [[nodiscard]] ChunkRect rows_for_one_frame(ChunkRect area) const;
  // Computes a bounded number of checksums in one call. If some are still missing it returns nothing: call it
  // again.
  std::optional<v1::Checksums> checksums(ChunkRect area);

 private:
  struct Cached {
    ChunkPosition position;
    std::size_t bytes = 0;
  };

  using ChangedTiles = std::map<ChunkPosition, std::vector<ChangeSet::Tiles>>;

  void advance_outline(OutlineDelta delta, ChangeSet& changes);
  void advance_chunk(const Map& committed, ChunkEntity chunk, ChangedTiles& changed);
  void advance_object(const Map& committed, ObjectId id, ChangeSet& changes);

  Map map_;
  Revision revision_;
  std::unordered_map<ChunkPosition, EncodedChunk> chunks_;
  // The order of eviction, oldest first, including chunks that a change has dropped already. Emptying the
  // whole cache at once would stall the room.
  std::list<Cached> cached_;
  std::size_t cached_bytes_ = 0;
  std::unordered_map<ChunkEntity, std::uint32_t> checksums_;
};

}  // namespace cotile
