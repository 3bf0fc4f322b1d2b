#include "cotile/map/map.hpp"

#include <utility>

namespace cotile {

void Map::set_outline(Outline next) {
  outline = std::move(next);
  for (const Layer& layer : outline.layers) {
    if (layer.kind == LayerKind::tiles) tiles.try_emplace(layer.id, layer.base);
  }
}

}  // namespace cotile
