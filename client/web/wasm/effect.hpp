#pragma once

#include <functional>
#include <vector>

#include "bridge.pb.h"
#include "common/map/core/object.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile::web {

struct LayerWrite {
  LayerId layer{};
  TileEdit edit;
  bool is_paint = false;  // Paint removes the tile of every cell that it touches. A TileEdit does not.

  void for_each_chunk(const std::function<void(ChunkPosition, Runs)>& visit) const;
};

// As bridge.proto describes it.
struct Effect {
  bool reaches_map = false;
  std::vector<LayerWrite> writes;
  std::vector<Object> placed;
  std::vector<ObjectId> removed;
};

// Whether its sizes and the ids of its art mean the same on the map that the page shows.
bool has_this_maps_art(const v1::Fragment& fragment);

// On the map that the page shows. It checks no more than it must: the server says what is wrong with an edit.
Effect effect_of(const v1::Edit& edit);

bridge::Footprint to_bridge(const LayerWrite& write);
bridge::Effect to_bridge(const Effect& effect);

}  // namespace cotile::web
