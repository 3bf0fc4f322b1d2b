#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/core/changes.hpp"
#include "client/core/tracked_map.hpp"
#include "common/map/map.hpp"

namespace cotile {

struct ChunkChecksum {
  LayerChunk where;
  std::uint32_t checksum = 0;
};

// The subscribed part of a map, as the server has it on disk.
class Replica {
 public:
  [[nodiscard]] const Map& map() const { return shown_.map(); }

  // Whether map() equals the server's subscribed area, as of the last message.
  [[nodiscard]] bool complete() const { return !partial_ && !reloading_; }

  // Call it for each Welcome, and subscribe again if an area was subscribed. map() stays as it is until the
  // fresh contents are complete, and is then replaced by them.
  void welcome(Outline outline);

  // Apply an Update with these calls, in this order. False means malformed bytes, and the caller should
  // reconnect.
  void set_outline(Outline outline);
  // The outline that the next delta changes. While reloading, it is ahead of that of map().
  [[nodiscard]] const Outline& newest_outline() const { return (reloading_ ? fresh_ : shown_).map().outline; }
  void set_area(ChunkRect area);
  // A Chunk is clear_chunk unless it is continued, then set_tiles for each of its layers and put_object for
  // each of its objects.
  void clear_chunk(ChunkPosition position);
  [[nodiscard]] bool set_tiles(LayerChunk where, Runs runs);
  [[nodiscard]] bool apply_deltas(std::string_view packed);
  [[nodiscard]] bool apply_tile_delta(LayerChunk where, std::span<const std::uint32_t> tiles);
  void put_object(Object object);
  void remove_object(ObjectId id);
  void set_partial(bool partial);

  // What happened to map() since the last call.
  Changes take_changes() { return shown_.take_changes(); }

  // The chunks to ask for again, given all of the server's checksums, or those of one area. In order, each
  // once.
  [[nodiscard]] std::vector<ChunkPosition> differing(std::span<const ChunkChecksum> checksums,
                                                     std::optional<ChunkRect> area = std::nullopt) const;

 private:
  TrackedMap& receiving() { return reloading_ ? fresh_ : shown_; }
  bool receives(LayerChunk where);

  TrackedMap shown_;
  TrackedMap fresh_;               // Receives the map after a reconnection, until it is complete.
  std::optional<ChunkRect> area_;  // As the server has named it on this connection.
  bool reloading_ = false;
  bool partial_ = false;
};

}  // namespace cotile
