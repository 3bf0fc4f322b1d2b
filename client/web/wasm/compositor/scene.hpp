#pragma once

#include "client/web/wasm/compositor/graphics.hpp"
#include "common/map/map.hpp"

namespace cotile::web {

// What blocks are painted from.
struct Scene {
  const Map& map;
  const Map& edited;  // With the same outline. Whichever tile layers it holds replace the map's.
  Graphics& graphics;
  AnimationTime time;
};

}  // namespace cotile::web
