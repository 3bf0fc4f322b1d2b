#include "common/merge/comparison.hpp"

#include <fmt/core.h>

#include "common/base/list_order.hpp"
#include "common/edits/edits.hpp"
#include "common/map/projection.hpp"
#include "common/merge/fields.hpp"
#include "common/merge/grids.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

using Item = v1::Difference::Item;

void add_field(Item& item, const std::string& name, const std::string& before, const std::string& after) {
  v1::Difference::Field& field = *item.add_fields();
  field.set_name(name);
  field.set_before(before);
  field.set_after(after);
}

void add_data(Item& item, const CustomData& before, const CustomData& after) {
  if (before.class_name != after.class_name) add_field(item, "class", before.class_name, after.class_name);
  const auto value_in = [](const Property& property) { return property ? property->first : ""; };
  for (const std::string& key : differing_keys(before, after))
    add_field(item, "property " + key, value_in(property_in(before, key)), value_in(property_in(after, key)));
}

class Comparison {
 public:
  Comparison(const Map& before, const Map& after) : before_(before), after_(after) {}

  v1::Difference run() && {
    compare_outlines();
    std::set<LayerId> layers;
    for (const Map* map : {&before_, &after_}) {
      for (const Layer& layer : map->outline.layers) {
        if (layer.kind == LayerKind::tiles && layers.insert(layer.id).second) compare_grids(layer);
      }
    }
    for (const auto& [block, area] : areas_) *found_.add_areas() = to_message(area);
    for (const ObjectId id : differing_objects(before_, after_)) compare_object(id);
    return std::move(found_);
  }

 private:
  void add(Item item, const char* kind, std::uint64_t id, const std::string& name) {
    constexpr int items_max = 2'000;
    if (found_.items_size() == items_max) return found_.set_abridged(true);
    item.set_kind(kind);
    item.set_id(id);
    item.set_name(name);
    *found_.add_items() = std::move(item);
  }

  auto field_lister(Item& item, const auto& before, const auto& after) const {
    return [&](const char* name, auto field) {
      if (field(before) == field(after)) return;
      add_field(item, name, shown_as(field(before), before_.outline), shown_as(field(after), after_.outline));
    };
  }

  template <typename Part>
  void compare_parts(const char* kind, std::vector<Part> Outline::* parts, const auto& add_fields) {
    for (const Part& part : before_.outline.*parts) {
      Item item;
      item.set_change(Item::REMOVED);
      if (after_.outline.find(part.id) == nullptr) add(item, kind, raw(part.id), part.name);
    }
    for (const Part& part : after_.outline.*parts) {
      const Part* earlier = before_.outline.find(part.id);
      if (earlier != nullptr && *earlier == part) continue;
      Item item;
      earlier != nullptr ? add_fields(item, *earlier, part) : item.set_change(Item::ADDED);
      add(std::move(item), kind, raw(part.id), part.name);
    }
  }

  void compare_outlines() {
    Item map;
    for_each_map_field(field_lister(map, before_.outline, after_.outline));
    add_data(map, before_.outline.data, after_.outline.data);
    std::array<std::vector<LayerId>, 2> order;
    for (const Layer& layer : before_.outline.layers) order[0].push_back(layer.id);
    for (const Layer& layer : after_.outline.layers) order[1].push_back(layer.id);
    if (is_reordered(order[0], order[1])) add_field(map, "order of the layers", "", "");
    if (!map.fields().empty()) add(std::move(map), "map", 0, "");

    compare_parts("layer", &Outline::layers, [&](Item& item, const Layer& before, const Layer& after) {
      for_each_layer_field(field_lister(item, before, after));
      add_data(item, before.data, after.data);
    });
    const auto add_art_fields = [](Item& item, const auto& before, const auto& after) {
      if (before.name != after.name) add_field(item, "name", before.name, after.name);
      if constexpr (requires { before.data; }) add_data(item, before.data, after.data);
      if constexpr (requires { before.fields; }) add_data(item, before.fields, after.fields);
    };
    compare_parts("terrain", &Outline::terrains, add_art_fields);
    compare_parts("sprite", &Outline::sprites, add_art_fields);
    compare_parts("tileset", &Outline::tilesets, add_art_fields);
    compare_parts("type", &Outline::types, add_art_fields);
  }

  // There is one area for each block of the map, and a large map has larger blocks.
  void note_area(CellRect cells) {
    const std::int32_t side = std::max(8, std::max(bounds_.width, bounds_.height) / 128);
    CellRect& area = areas_[{floor_divide(cells.x, side), floor_divide(cells.y, side)}];
    area = united(area, intersection(cells, bounds_));
  }

  void compare_grids(const Layer& layer) {
    const auto difference_on = [&](LayerId grid, const TileLayer& unpainted) {
      return grid_difference(grid_in(before_, grid, unpainted), grid_in(after_, grid, unpainted),
                             after_.outline);
    };
    GridDifference ground = difference_on(layer.id, TileLayer(layer.base));
    for (const Corner corner : ground.corners) {
      if (!corners_of(bounds_).contains(corner)) continue;
      found_.set_corners(found_.corners() + 1);
      note_area({corner.x - 1, corner.y - 1, 2, 2});
    }
    std::vector<Cell>& cells = ground.tiles;
    for (const Corner point : difference_on(cell_grid_of(layer.id), TileLayer(no_terrain)).corners)
      cells.push_back({point.x, point.y});
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    for (const Cell cell : cells) {
      if (!bounds_.contains(cell)) continue;
      found_.set_cells(found_.cells() + 1);
      note_area({cell.x, cell.y, 1, 1});
    }
  }

  void compare_object(ObjectId id) {
    const Object* before = shown_object(before_, id);
    const Object* after = shown_object(after_, id);
    Item item;
    if (before != nullptr && after != nullptr) {
      const Object earlier = with_current_tile(after_.outline, *before);
      const Object later = with_current_tile(after_.outline, *after);
      for_each_object_field(field_lister(item, earlier, later));
      add_data(item, before->data(), after->data());
      if (item.fields().empty()) return;
    } else {
      item.set_change(after != nullptr ? Item::ADDED : Item::REMOVED);
    }
    const Object& object = after != nullptr ? *after : *before;
    const Outline& outline = after != nullptr ? after_.outline : before_.outline;
    *item.mutable_cells() = to_message(cells_touching(object, outline));
    found_.set_objects(found_.objects() + 1);
    const std::string look = shown_as(object.sprite, outline);
    add(std::move(item), "object", raw(id), object.name.empty() ? look : object.name);
  }

  const Map& before_;
  const Map& after_;
  CellRect bounds_ = united(before_.outline.bounds, after_.outline.bounds);
  std::map<Cell, CellRect> areas_;
  v1::Difference found_;
};

}  // namespace

v1::Difference compare(const Map& before, const Map& after) {
  return Comparison(before, after).run();
}

}  // namespace cotile
