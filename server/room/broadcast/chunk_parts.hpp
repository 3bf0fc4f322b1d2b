#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/map/map.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile {

// The object as an Update gives it, with the cells that it lies on.
v1::Object with_cells(const Object& object, const Outline& outline);

// Roughly how many bytes the object adds to a frame in JSON, which is the larger encoding.
std::size_t frame_bytes_of(const v1::Object& object);

// Writes one chunk for a client: whole if it fits a frame, and otherwise in parts. Each part is read from the
// map as it is then, so what this keeps between them is small, however much lies on the chunk.
class ChunkParts {
 public:
  explicit ChunkParts(ChunkPosition position) : position_(position) {}

  [[nodiscard]] ChunkPosition position() const { return position_; }
  [[nodiscard]] bool done() const { return !next_layer_ && !objects_unlisted_ && listed_.empty(); }

  // Returns about how many bytes it takes.
  std::size_t write_first(const Map& map, v1::Chunk& chunk);
  void write_next(const Map& map, v1::Update& update);

 private:
  using Objects = google::protobuf::RepeatedPtrField<v1::Object>;

  std::size_t write_tiles(const Map& map, v1::Chunk& chunk);
  std::size_t write_objects(const Map& map, std::size_t bytes_max, Objects& objects);
  void list_objects(const Map& map);

  ChunkPosition position_;
  std::optional<LayerId> next_layer_ = LayerId{};
  // Objects go in the order of their ids, and are listed a batch at a time.
  std::vector<ObjectId> listed_;  // The next to write is last.
  ObjectId listed_through_{};
  bool objects_unlisted_ = true;
};

}  // namespace cotile
