#pragma once

#include <string>
#include <unordered_map>

#include "bridge.pb.h"
#include "client/core/prediction.hpp"
#include "client/core/replica.hpp"
#include "common/map/tools/locks.hpp"
#include "common/view/layers.hpp"

namespace cotile::web {

// The page makes one instance of the module for each open map, so there is one of these and no handles.
struct Client {
  Replica replica;
  Prediction prediction{replica};
  MemberId member = 0;
  std::string epoch;
  Outline
      outline;  // With the page's pending edits. In the replica's, `view` decides which layers are hidden.
  bridge::View view;
  CellRect area;                                    // The subscribed cells, as the server last named them.
  std::unordered_map<ObjectId, PixelRect> extents;  // Where each object was at the last take_changes.
};

// The module has one thread, and the page initialises it before any call.
inline Client client;  // NOLINT(bugprone-dynamic-static-initializers)

// What the page shows: the server's map under its own pending edits.
inline const Map& shown_map() {
  return client.prediction.map();
}

// Null if there is none, or if its layer was removed.
inline const Object* shown_object(ObjectId id) {
  const Object* object = shown_map().scenery.find(id).get();
  return object != nullptr && shown_map().outline.find(object->layer) != nullptr ? object : nullptr;
}

// How far a layer is drawn from its own coordinates, in pixels.
inline Pixel offset_of(LayerId id) {
  const Layer* layer = shown_map().outline.find(id);
  return layer == nullptr ? Pixel{} : placement_of(shown_map().outline, *layer).offset;
}

// Whether the object lies in another member's lock.
inline bool is_locked(const Object& object) {
  return lock_on(object, shown_map().outline, client.member) != nullptr;
}

// Chunks beyond the map's edge count for their objects only.
inline CellRect held_cells() {
  return intersection(client.area, cells_of(chunks_touching(shown_map().outline.bounds)));
}

// A corner on the right or bottom border of the held cells is read from the chunk inside that border.
inline TerrainId terrain_at(const TileLayer& layer, Corner corner) {
  const CellRect held = held_cells();
  const std::int32_t right = corner.x == held.right() ? 1 : 0;
  const std::int32_t below = corner.y == held.bottom() ? 1 : 0;
  return layer.at(Cell{corner.x - right, corner.y - below})[static_cast<std::size_t>(right + (2 * below))];
}

}  // namespace cotile::web
