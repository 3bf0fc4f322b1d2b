#pragma once

// The parts into which a comparison and a merge take a map apart.

#include <functional>
#include <set>
#include <string>

#include <fmt/core.h>

#include "common/edits/edits.hpp"
#include "common/map/map.hpp"

namespace cotile {

// Each calls `visit(name, field)` for every field that is merged and compared on its own. `field` takes a
// holder, and returns a reference to that field of it.

void for_each_object_field(const auto& visit) {
  visit("layer", std::mem_fn(&Object::layer));
  visit("name", std::mem_fn(&Object::name));
  visit("x", std::mem_fn(&Object::x));
  visit("y", std::mem_fn(&Object::y));
  visit("width", std::mem_fn(&Object::width));
  visit("height", std::mem_fn(&Object::height));
  visit("rotation", std::mem_fn(&Object::rotation));
  visit("sprite", std::mem_fn(&Object::sprite));
  visit("tile", std::mem_fn(&Object::tile));
  visit("shape", std::mem_fn(&Object::shape));
  visit("points", std::mem_fn(&Object::points));
  visit("text", std::mem_fn(&Object::text));
  visit("horizontal flip", std::mem_fn(&Object::flip_x));
  visit("vertical flip", std::mem_fn(&Object::flip_y));
  visit("diagonal flip", std::mem_fn(&Object::flip_diagonal));
  visit("hidden", std::mem_fn(&Object::hidden));
  visit("stacking", std::mem_fn(&Object::z));
  visit("other Tiled data", std::mem_fn(&Object::extras));
}

void for_each_layer_field(const auto& visit) {
  const auto of_style = [](auto member) {
    return [member](auto& layer) -> auto& { return layer.style.*member; };
  };
  visit("name", std::mem_fn(&Layer::name));
  visit("hidden", std::mem_fn(&Layer::hidden));
  visit("background", std::mem_fn(&Layer::background));
  visit("group", of_style(&LayerStyle::group));
  visit("x offset", of_style(&LayerStyle::offset_x));
  visit("y offset", of_style(&LayerStyle::offset_y));
  visit("opacity", of_style(&LayerStyle::opacity));
  visit("tint", of_style(&LayerStyle::tint));
  visit("listed order", of_style(&LayerStyle::listed_order));
  visit("image", of_style(&LayerStyle::image));
  visit("image size", of_style(&LayerStyle::image_size));
  visit("x repeat", of_style(&LayerStyle::repeat_x));
  visit("y repeat", of_style(&LayerStyle::repeat_y));
  visit("x parallax", of_style(&LayerStyle::parallax_x));
  visit("y parallax", of_style(&LayerStyle::parallax_y));
  visit("other Tiled data", of_style(&LayerStyle::extras));
}

void for_each_map_field(const auto& visit) {
  visit("bounds", std::mem_fn(&Outline::bounds));
  visit("tile size", std::mem_fn(&Outline::tile));
  visit("isometric origin", std::mem_fn(&Outline::isometric_origin));
  visit("stagger", std::mem_fn(&Outline::stagger));
  visit("other Tiled data", std::mem_fn(&Outline::extras));
}

// A property's value and type, or nothing if it is not set.
using Property = std::optional<std::pair<std::string, PropertyType>>;
Property property_in(const CustomData& data, const std::string& key);
std::set<std::string> differing_keys(const CustomData& one, const CustomData& other);

// A stored tile may have a number that its tileset no longer gives out.
Tile current_number(const Outline& outline, Tile tile);
Object with_current_tile(const Outline& outline, Object object);

// Null if it is not there, or on a layer that has been removed.
const Object* shown_object(const Map& map, ObjectId id);
// Sorted. Both maps have their ids and tile numbers from one outline.
std::vector<ObjectId> differing_objects(const Map& one, const Map& other);

// A value as people read it. It is empty for one that has no short form.
template <typename Value>
std::string shown_as(const Value& value, const Outline& outline) {
  if constexpr (std::is_same_v<Value, bool>) {
    return value ? "yes" : "no";
  } else if constexpr (std::is_same_v<Value, std::uint32_t>) {
    return fmt::format("#{:08x}", value);
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
    return fmt::format("{}", value);
  } else if constexpr (requires { outline.find(value); }) {
    return outline.find(value) != nullptr ? outline.find(value)->name : "";
  } else if constexpr (std::is_same_v<Value, Tile>) {
    const Tileset* tileset = tileset_of(outline.tilesets, value);
    return tileset != nullptr ? fmt::format("{} {}", tileset->name, index_of(*tileset, value).value_or(0))
                              : "";
  } else if constexpr (std::is_same_v<Value, CellRect>) {
    return fmt::format("{},{},{},{}", value.x, value.y, value.width, value.height);
  } else if constexpr (std::is_same_v<Value, PixelSize>) {
    return fmt::format("{}x{}", value.width, value.height);
  } else if constexpr (std::is_same_v<Value, std::vector<ObjectText>>) {
    return value.empty() ? "" : value.front().text;
  } else {
    return "";
  }
}

}  // namespace cotile
