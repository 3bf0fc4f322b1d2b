#include "common/merge/merge.hpp"

#include <unordered_set>

#include <fmt/core.h>

#include "common/base/list_order.hpp"
#include "common/edits/edits.hpp"
#include "common/edits/entities/outline_draft.hpp"
#include "common/map/projection.hpp"
#include "common/merge/fields.hpp"
#include "common/merge/grids.hpp"

namespace cotile {
namespace {

// Takes their value if only they have changed it, or if `wins()`.
template <typename Value>
void merge_value(const Value& base, const Value& theirs, Value& ours, const auto& wins) {
  if (theirs != base && theirs != ours && (ours == base || wins())) ours = theirs;
}

// Cells that touch each other, diagonally too. A conflict is settled for such a patch as a whole.
std::vector<std::vector<Cell>> patches_of(const std::vector<Cell>& cells) {
  std::unordered_set<Cell> left(cells.begin(), cells.end());
  std::vector<std::vector<Cell>> patches;
  for (const Cell first : cells) {
    if (left.erase(first) == 0) continue;
    std::vector<Cell>& patch = patches.emplace_back(1, first);
    for (std::size_t next = 0; next < patch.size(); ++next) {
      for_each_point(grown(CellRect{patch[next].x, patch[next].y, 1, 1}, 1), [&](Cell near) {
        if (left.erase(near) > 0) patch.push_back(near);
      });
    }
  }
  return patches;
}

std::vector<LayerId> layer_ids(const Outline& outline) {
  std::vector<LayerId> ids;
  ids.reserve(outline.layers.size());
  for (const Layer& layer : outline.layers) ids.push_back(layer.id);
  return ids;
}

// For a layer that both maps have.
bool layer_differs(const Map& one, const Map& other, LayerId id) {
  if (*one.outline.find(id) != *other.outline.find(id)) return true;
  const TileLayer unpainted(no_terrain);
  for (const LayerId grid : {id, cell_grid_of(id)}) {
    if (!grid_difference(grid_in(one, grid, unpainted), grid_in(other, grid, unpainted), other.outline)
             .empty())
      return true;
  }
  return std::ranges::any_of(differing_objects(one, other), [&](ObjectId object) {
    const Object* now = shown_object(other, object);
    return now != nullptr && now->layer == id;
  });
}

class Merger {
 public:
  Merger(const Map& base, const Map& theirs, Map& ours, Conflicts& conflicts)
      : base_(base), theirs_(theirs), ours_(ours), conflicts_(conflicts) {}

  void merge() {
    merge_fields([](auto visit) { for_each_map_field(visit); }, base_.outline, theirs_.outline, ours_.outline,
                 {"map", "the map"});
    merge_data(base_.outline.data, theirs_.outline.data, ours_.outline.data, {"map", "the map"});
    merge_layers();
    for (const Layer& layer : ours_.outline.layers) {
      if (layer.kind != LayerKind::tiles || theirs_.outline.find(layer.id) == nullptr) continue;
      for (const LayerId grid : {layer.id, cell_grid_of(layer.id)}) merge_grid(grid, layer.name);
    }
    for (const ObjectId id : differing_objects(base_, theirs_)) merge_object(id);
  }

 private:
  // What a conflict is about.
  struct Subject {
    std::string key;
    std::string label;
    std::optional<CellRect> cells;
  };

  // `shown` gives a value's short form.
  template <typename Value>
  void merge_part(const Value& base, const Value& theirs, Value& ours, const Subject& subject,
                  const std::string& part, const auto& shown) {
    merge_value(base, theirs, ours, [&] {
      std::string what = fmt::format("the {} of {}", part, subject.label);
      if (shown(ours) != shown(theirs))
        what +=
            fmt::format(": the map has {}, and the other side {}", quote(shown(ours)), quote(shown(theirs)));
      return conflicts_.takes_theirs(fmt::format("{}/{}", subject.key, part), what, subject.cells);
    });
  }

  template <typename Holder>
  void merge_fields(const auto& for_each_field, const Holder& base, const Holder& theirs, Holder& ours,
                    const Subject& subject) {
    for_each_field([&](const char* name, auto field) {
      merge_part(field(base), field(theirs), field(ours), subject, name,
                 [&](const auto& value) { return shown_as(value, ours_.outline); });
    });
  }

  void merge_data(const CustomData& base, const CustomData& theirs, CustomData& ours,
                  const Subject& subject) {
    merge_part(base.class_name, theirs.class_name, ours.class_name, subject, "class", std::identity());
    for (const std::string& key : differing_keys(base, theirs)) {
      Property value = property_in(ours, key);
      merge_part(property_in(base, key), property_in(theirs, key), value, subject, "property " + quote(key),
                 [](const Property& property) { return property ? property->first : ""; });
      ours = changed(std::move(ours), value ? DataChange{.set_properties = {{key, value->first}},
                                                         .property_types = {{key, value->second}}}
                                            : DataChange{.remove_properties = {key}});
    }
  }

  bool removal_goes_their_way(const Layer& layer) {
    return conflicts_.takes_theirs(fmt::format("layer {}", raw(layer.id)),
                                   fmt::format("the layer {}: one removed it", quote(layer.name)));
  }

  // Whether the merged map has the layer.
  bool keeps_layer(LayerId id) {
    const Layer* base = base_.outline.find(id);
    const bool in_theirs = theirs_.outline.find(id) != nullptr;
    const bool in_ours = ours_.outline.find(id) != nullptr;
    if (base == nullptr || in_theirs == in_ours) return true;
    if (in_ours) return layer_differs(base_, ours_, id) && !removal_goes_their_way(*base);
    const bool comes_back = layer_differs(base_, theirs_, id) && removal_goes_their_way(*base);
    if (comes_back) take_base_contents(id);
    return comes_back;
  }

  void take_base_contents(LayerId layer) {
    for (const auto& [grid, tiles] : base_.tiles) {
      if (owner_of(grid) == layer) ours_.tiles.insert_or_assign(grid, tiles);
    }
    for (const auto& [id, object] : base_.scenery.objects()) {
      if (object->layer == layer && !ours_.scenery.find(id)) ours_.scenery.replace(id, object);
    }
  }

  std::vector<LayerId> layer_order() {
    const std::vector<LayerId> base = layer_ids(base_.outline);
    const std::vector<LayerId> theirs = layer_ids(theirs_.outline);
    const std::vector<LayerId> ours = layer_ids(ours_.outline);
    const bool is_disputed = is_reordered(base, ours) && is_reordered(theirs, ours);
    const bool follows_theirs =
        is_reordered(base, theirs) &&
        (!is_disputed || conflicts_.takes_theirs("layers", "the order of the layers"));
    return follows_theirs ? interleaved(theirs, ours) : interleaved(ours, theirs);
  }

  void merge_layers() {
    Outline outline = ours_.outline;
    outline.layers.clear();
    for (const LayerId id : layer_order()) {
      if (!keeps_layer(id)) continue;
      const Layer* base = base_.outline.find(id);
      const Layer* theirs = theirs_.outline.find(id);
      const Layer* ours = ours_.outline.find(id);
      Layer layer = ours != nullptr ? *ours : *theirs;
      if (base != nullptr && theirs != nullptr) {
        const Subject subject{fmt::format("layer {}", raw(id)), "the layer " + quote(layer.name)};
        merge_fields([](auto visit) { for_each_layer_field(visit); }, *base, *theirs, layer, subject);
        merge_data(base->data, theirs->data, layer.data, subject);
      }
      layer.name = first_free_name(layer.name, [&](const std::string& name) {
        return std::ranges::count(outline.layers, name, &Layer::name) > 0;
      });
      outline.layers.push_back(std::move(layer));
    }
    for (Layer& layer : outline.layers) {
      if (outline.find(layer.style.group) == nullptr) layer.style.group = {};
    }
    ours_.set_outline(std::move(outline));
  }

  void merge_grid(LayerId grid, const std::string& layer_name) {
    const TileLayer& theirs = theirs_.tiles.at(grid);
    TileLayer& ours = ours_.tiles.at(grid);
    const TileLayer unpainted(theirs.base());
    const TileLayer& base = grid_in(base_, grid, unpainted);
    const GridDifference changes = grid_difference(base, theirs, ours_.outline);

    std::vector<Cell> disputed;
    for (const Corner corner : changes.corners) {
      if (ours.at(corner) == base.at(corner)) set_corner(ours, corner, theirs.at(corner));
      if (ours.at(corner) != theirs.at(corner)) disputed.push_back({corner.x, corner.y});
    }
    for (const Cell point : settled(disputed, grid, is_cell_grid(grid) ? "cell" : "corner", layer_name))
      set_corner(ours, {point.x, point.y}, theirs.at(Corner{point.x, point.y}));

    disputed.clear();
    const auto tile_in = [&](const TileLayer& tiles, Cell cell) {
      return current_number(ours_.outline, tiles.tile_at(cell));
    };
    for (const Cell cell : changes.tiles) {
      if (tile_in(ours, cell) == tile_in(base, cell)) {
        set_tile(ours, cell, theirs.tile_at(cell));
      } else if (tile_in(ours, cell) != tile_in(theirs, cell)) {
        disputed.push_back(cell);
      }
    }
    for (const Cell cell : settled(disputed, grid, "tile", layer_name))
      set_tile(ours, cell, theirs.tile_at(cell));
  }

  // The disputed points at which their side wins.
  std::vector<Cell> settled(const std::vector<Cell>& disputed, LayerId grid, std::string_view noun,
                            const std::string& layer_name) {
    std::vector<Cell> won;
    for (const std::vector<Cell>& patch : patches_of(disputed)) {
      CellRect extent;
      for (const Cell cell : patch) extent = united(extent, {cell.x, cell.y, 1, 1});
      if (noun == "corner") extent = {extent.x - 1, extent.y - 1, extent.width + 1, extent.height + 1};
      const std::string place = fmt::format("{} at {},{}", noun, patch.front().x, patch.front().y);
      const std::string more =
          patch.size() > 1 ? fmt::format(", and {} more beside it", patch.size() - 1) : "";
      if (conflicts_.takes_theirs(fmt::format("layer {}/{}", raw(grid), place),
                                  fmt::format("the {} on the layer {}{}", place, quote(layer_name), more),
                                  extent)) {
        won.insert(won.end(), patch.begin(), patch.end());
      }
    }
    return won;
  }

  void merge_object(ObjectId id) {
    const Object* base = shown_object(base_, id);
    const Object* theirs = shown_object(theirs_, id);
    // What goes with its layer has been decided with the layer.
    const bool goes_with_layer = theirs != nullptr ? ours_.outline.find(theirs->layer) == nullptr
                                                   : theirs_.outline.find(base->layer) == nullptr;
    if (goes_with_layer) return;

    const Object& named = theirs != nullptr ? *theirs : *base;
    const Subject subject{fmt::format("object {}", raw(id)), "the " + label_of(named, ours_.outline),
                          cells_touching(named, ours_.outline)};
    std::optional<Object> ours;
    if (const Object* present = shown_object(ours_, id)) ours = with_current_tile(ours_.outline, *present);
    if (base != nullptr && theirs != nullptr && ours) {
      merge_fields([](auto visit) { for_each_object_field(visit); }, *base, *theirs, *ours, subject);
      CustomData data = ours->data();
      merge_data(base->data(), theirs->data(), data, subject);
      ours->set_data(std::move(data));
    } else {
      const auto value_of = [](const Object* object) {
        return object != nullptr ? std::optional(*object) : std::nullopt;
      };
      merge_value(value_of(base), value_of(theirs), ours, [&] {
        const char* how = base != nullptr ? ": one removed it" : "";
        return conflicts_.takes_theirs(subject.key, subject.label + how, subject.cells);
      });
    }
    ours_.scenery.replace(id, ours ? std::make_shared<const Object>(*std::move(ours)) : nullptr);
  }

  const Map& base_;
  const Map& theirs_;
  Map& ours_;
  Conflicts& conflicts_;
};

}  // namespace

Map merged(const Map& base, const Map& theirs, Map ours, Conflicts& conflicts) {
  Merger(base, theirs, ours, conflicts).merge();
  return ours;
}

}  // namespace cotile
