// Questions about the map that the page shows. src/engine/map_queries.ts asks them, and describes each.

#include <algorithm>
#include <ranges>
#include <variant>
#include <vector>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "client/web/wasm/effect.hpp"
#include "common/map/tools/area.hpp"
#include "common/view/copy.hpp"
#include "common/view/draw_list.hpp"
#include "common/view/picking.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

// Of all shown layers, back to front.
std::vector<const Object*> visible_objects(PixelRect area) {
  std::vector<const Object*> objects;
  for (const Layer* layer : shown_layers(shown_map().outline)) {
    if (layer->kind != LayerKind::scenery) continue;
    const Pixel offset = offset_of(layer->id);
    const PixelRect on_layer{area.x - offset.x, area.y - offset.y, area.width, area.height};
    for (const Object* object : objects_touching(shown_map(), *layer, on_layer)) {
      if (!object->hidden || client.view.hidden_objects()) objects.push_back(object);
    }
  }
  return objects;
}

bool needs_annotation(const Object& object) {
  const bool has_art = object.sprite != no_sprite || object.tile != no_tile;
  return !has_art || object.hidden || !object.name.empty() || !object.class_name.empty() ||
         !object.property_types.empty();
}

bridge::Objects listed(const std::vector<const Object*>& objects) {
  bridge::Objects message;
  for (const Object* object : objects) {
    if (object != nullptr) message.add_objects(to_message(*object));
  }
  return message;
}

}  // namespace

bridge::Effect preview(const v1::Edit& edit) {
  return to_bridge(effect_of(edit));
}

bridge::Corners read_corners(const bridge::LayerArea& request) {
  const auto layer = shown_map().tiles.find(LayerId{request.layer()});
  bridge::Corners message;
  for_each_point(rect_from<CornerRect>(request.area()), [&](Corner corner) {
    const TerrainId terrain =
        layer == shown_map().tiles.end() ? no_terrain : terrain_at(layer->second, corner);
    message.mutable_terrains()->push_back(static_cast<char>(terrain));
  });
  return message;
}

bridge::Footprint read_overrides(const bridge::LayerArea& request) {
  const LayerId layer{request.layer()};
  const auto cells = rect_from<CellRect>(request.area());
  return to_bridge(LayerWrite{layer, {.tiles = overrides_in(shown_map().tiles.at(layer), cells)}});
}

bridge::Patch flood_cells(const bridge::FloodRequest& request) {
  const CellPatch patch =
      patch_at(shown_map().tiles.at(LayerId{request.layer()}), point_from<Cell>(request.cell()),
               rect_from<CellRect>(request.within()), shown_map().outline.stagger);
  bridge::Patch message;
  message.set_extent(to_message(patch.extent));
  message.mutable_covered()->assign(patch.covered.begin(), patch.covered.end());
  return message;
}

v1::Fragment copy_area(const v1::Rect& rect) {
  const auto cells = rect_from<CellRect>(rect);
  const Copied copied = copied_from(shown_map(), cells);
  v1::Fragment fragment;
  for (const LayerId layer : copied.tile_layers) {
    v1::Fragment::Tiles& tiles = *fragment.add_tiles();
    tiles.set_layer(raw(layer));
    tiles.set_corners(encode_area(shown_map().tiles.at(layer), cells));
    tiles.set_cells(encode_cell_terrains(shown_map(), layer, cells));
  }
  for (const Object* object : copied.objects) fragment.add_objects(to_message(*object));
  return fragment;
}

bridge::Objects find_object(const bridge::ObjectId& request) {
  return listed({shown_object(ObjectId{request.id()})});
}

bridge::Objects pick_object(const bridge::Probe& probe) {
  const double slack = probe.slack();
  const Object square{
      .x = probe.x() - slack, .y = probe.y() - slack, .width = 2 * slack, .height = 2 * slack};
  const std::vector<const Object*> near = visible_objects(extent_of(square));
  for (const Object* object : std::views::reverse(near)) {
    const Pixel offset = offset_of(object->layer);
    if (is_hit(*object, {probe.x() - offset.x, probe.y() - offset.y}, slack)) return listed({object});
  }
  return {};
}

bridge::Objects list_objects(const v1::Rect& pixels) {
  return listed(visible_objects(rect_from<PixelRect>(pixels)));
}

bridge::Objects list_annotated(const v1::Rect& pixels) {
  std::vector<const Object*> objects = visible_objects(rect_from<PixelRect>(pixels));
  std::erase_if(objects, [](const Object* object) { return !needs_annotation(*object); });
  return listed(objects);
}

v1::Rect measure_object(const v1::Object& object) {
  return to_message(extent_of(from_message(object)));
}

}  // namespace cotile::web
