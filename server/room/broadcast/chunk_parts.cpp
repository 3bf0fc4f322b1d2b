#include "server/room/broadcast/chunk_parts.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"
#include "server/room/session/frame.hpp"

namespace cotile {
namespace {

constexpr std::size_t listed_objects_max = 16'384;

}  // namespace

v1::Object with_cells(const Object& object, const Outline& outline) {
  v1::Object message = to_message(object);
  *message.mutable_cells() = to_message(cells_touching(object, outline));
  return message;
}

std::size_t frame_bytes_of(const v1::Object& object) {
  constexpr std::size_t keys_bytes = 320;
  return keys_bytes + object.ByteSizeLong();
}

std::size_t ChunkParts::write_first(const Map& map, v1::Chunk& chunk) {
  const std::size_t bytes = write_tiles(map, chunk);
  if (next_layer_) return bytes;
  // Hundreds of small objects fit beside any tiles, so that they alone never split a chunk.
  const std::size_t room = std::max(update_bytes_max - std::min(bytes, update_bytes_max), slice_bytes_max);
  return bytes + write_objects(map, room, *chunk.mutable_objects());
}

void ChunkParts::write_next(const Map& map, v1::Update& update) {
  if (next_layer_) {
    v1::Chunk& chunk = *update.add_chunks();
    chunk.set_continued(true);
    write_tiles(map, chunk);
  } else {
    write_objects(map, slice_bytes_max, *update.mutable_objects());
  }
}

std::size_t ChunkParts::write_tiles(const Map& map, v1::Chunk& chunk) {
  *chunk.mutable_position() = to_message(position_);
  const LayerId first = std::exchange(next_layer_, std::nullopt).value_or(LayerId{});
  std::size_t bytes = 0;
  for (const auto& [id, layer] : std::ranges::subrange(map.tiles.lower_bound(first), map.tiles.end())) {
    const Chunk& corners = layer.chunk(position_);
    if (corners.holds_only(layer.base()) || map.outline.find(id) == nullptr) continue;
    if (bytes >= layers_bytes_max) {
      next_layer_ = id;
      break;
    }
    v1::Chunk::Tiles& tiles = *chunk.add_tiles();
    tiles.set_layer(raw(id));
    tiles.set_corners(corners.encode());
    bytes += tiles.ByteSizeLong();
  }
  return bytes;
}

std::size_t ChunkParts::write_objects(const Map& map, std::size_t bytes_max, Objects& objects) {
  if (listed_.empty()) list_objects(map);
  std::size_t bytes = 0;
  for (; !listed_.empty() && bytes < bytes_max; listed_.pop_back()) {
    const std::shared_ptr<const Object> object = map.scenery.find(listed_.back());
    if (!object || !overlaps(cells_touching(*object, map.outline), cells_of(position_))) continue;
    bytes += frame_bytes_of(*objects.Add() = with_cells(*object, map.outline));
  }
  return bytes;
}

void ChunkParts::list_objects(const Map& map) {
  std::vector<ObjectId> ids;
  map.for_each_object_on(cells_of(position_), [&](const Object& object) {
    if (object.id > listed_through_) ids.push_back(object.id);
  });
  objects_unlisted_ = ids.size() > listed_objects_max;
  if (objects_unlisted_) {
    std::ranges::nth_element(ids, ids.begin() + listed_objects_max);
    ids.resize(listed_objects_max);
  }
  std::ranges::sort(ids);
  if (!ids.empty()) listed_through_ = ids.back();
  listed_.assign(ids.rbegin(), ids.rend());
}

}  // namespace cotile
