#pragma once

#include <vector>

#include "client/web/wasm/compositor/graphics.hpp"
#include "common/map/map.hpp"

namespace cotile::web {

// What blocks are painted from.
struct Scene {
  const Map& map;
  const Map& edited;  // With the same outline. Whichever tile layers it holds replace the map's.
  Graphics& graphics;
  AnimationTime time;

  // At least what one layer shows in `part` of a block, back to front, in map pixels. Objects and images are
  // cut off at the block's edges, whatever the part, so that each part of them is shrunk in the same way.
  [[nodiscard]] std::vector<PlacedGraphic> list(const Layer& layer, PixelRect block, PixelRect part) const;
};

}  // namespace cotile::web
