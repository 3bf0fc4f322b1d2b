#include "common/view/copy.hpp"

#include <algorithm>

#include "common/map/projection.hpp"
#include "common/map/tools/area.hpp"
#include "common/view/layers.hpp"

namespace cotile {
namespace {

bool is_centred_in(const Object& object, CellRect cells, const Outline& outline) {
  const auto [x, y] = grid_at({object.x + (object.width / 2), object.y + (object.height / 2)}, outline);
  return x >= cells.x && x < cells.right() && y >= cells.y && y < cells.bottom();
}

std::vector<const Layer*> layers_to_copy(const Outline& outline, std::optional<LayerId> only) {
  const Layer* named = only ? outline.find(*only) : nullptr;
  if (named != nullptr && named->kind != LayerKind::group) return {named};
  return shown_layers(outline, only.value_or(LayerId{}));
}

}  // namespace

Copied copied_from(const Map& map, CellRect cells, std::optional<LayerId> only) {
  return copied_from(map, cells, layers_to_copy(map.outline, only));
}

std::string encode_cell_terrains(const Map& map, LayerId layer, CellRect cells) {
  return map.outline.has_cell_terrains() ? encode_area(map.cell_grid(layer), cells) : "";
}

Copied copied_from(const Map& map, CellRect cells, const std::vector<const Layer*>& layers) {
  Copied copied;
  for (const Layer* layer : layers) {
    if (layer->kind == LayerKind::tiles) copied.tile_layers.push_back(layer->id);
  }
  map.scenery.for_each_touching(pixels_of(cells, map.outline), [&](const Object& object) {
    const bool is_on_layer = std::ranges::find(layers, object.layer, &Layer::id) != layers.end();
    if (is_on_layer && is_centred_in(object, cells, map.outline)) copied.objects.push_back(&object);
  });
  std::ranges::sort(copied.objects, {}, &Object::id);
  return copied;
}

}  // namespace cotile
