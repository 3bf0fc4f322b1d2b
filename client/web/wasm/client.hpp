#pragma once

#include <unordered_map>

#include "cotile/core/outbox.hpp"
#include "cotile/core/prediction.hpp"
#include "cotile/core/replica.hpp"
#include "cotile/map/locks.hpp"

namespace cotile::web {

// The page makes one instance of the module for each open map, so there is one of these and no handles.
struct Client {
  Replica replica;
  Prediction prediction{replica};
  Outbox outbox;
  MemberId member = 0;
  CellRect area;                                    // As the server last named it.
  std::unordered_map<ObjectId, PixelRect> extents;  // Where each object was when the page last looked.
};

inline Client client;

// What the page shows: the server's map under its own pending edits.
inline const Map& shown_map() {
  return client.prediction.map();
}

// Whether another member's lock keeps this one from an object that lies there.
inline bool is_locked(const Object& object) {
  const Outline& outline = shown_map().outline;
  const CellRect cells = cells_touching(extent_of(object), outline.tile);
  return lock_on(cells, outline, client.member, object.layer) != nullptr;
}

}  // namespace cotile::web
