#pragma once

// Converts between messages and the plain types of common/map, field by field, without checking values.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"
#include "cotile/v1/edit.pb.h"
#include "cotile/v1/map.pb.h"

namespace cotile {

// A number that does not fit becomes 255, which no byte-sized type uses, instead of wrapping to one in use.
template <typename Byte, typename Number>
Byte narrow(Number number) {
  constexpr std::uint32_t byte_max = std::numeric_limits<std::uint8_t>::max();
  return static_cast<Byte>(std::min(static_cast<std::uint32_t>(number), byte_max));
}

template <typename Unit>
v1::Point to_message(Point<Unit> point) {
  v1::Point message;
  message.set_x(point.x);
  message.set_y(point.y);
  return message;
}

template <typename Unit>
v1::Rect to_message(Rect<Unit> rect) {
  v1::Rect message;
  message.set_x(rect.x);
  message.set_y(rect.y);
  message.set_width(rect.width);
  message.set_height(rect.height);
  return message;
}

// As in point_from<Cell>(message).
template <typename PointType>
PointType point_from(const v1::Point& message) {
  return {message.x(), message.y()};
}

// As in rect_from<CellRect>(message).
template <typename RectType>
RectType rect_from(const v1::Rect& message) {
  return {message.x(), message.y(), message.width(), message.height()};
}

v1::Size to_message(PixelSize size);
v1::Sheet to_message(const Sheet& sheet);
v1::Layer::Style to_message(const LayerStyle& style);
v1::Lock to_message(const Lock& lock);
v1::Outline to_message(const Outline& outline);
v1::Object to_message(const Object& object);
v1::Terrain to_message(const Terrain& terrain);
v1::Tileset to_message(const Tileset& tileset);
v1::Tileset::Numbering to_message(TileNumbering numbering);

v1::CornerSet to_message(const CornerSet& set);
v1::PropertyType to_message(const PropertyType& type);
v1::CustomData to_message(const CustomData& data);
v1::TypeDefinition to_message(const TypeDefinition& type);
v1::Text to_message(const ObjectText& text);

PixelSize from_message(const v1::Size& message);
Sheet from_message(const v1::Sheet& message);
SheetCut from_message(const v1::SheetSource& message);
LayerStyle from_message(const v1::Layer::Style& message);
Lock from_message(const v1::Lock& message);
Stagger from_message(const v1::Stagger& message);
Outline from_message(const v1::Outline& message);
Object from_message(const v1::Object& message);
ObjectChange from_message(const v1::ChangeObject& message);
Tileset from_message(const v1::Tileset& message);
TileNumbering from_message(const v1::Tileset::Numbering& message);
TileInfo from_message(const v1::Tileset::Tile& message);
CornerSet from_message(const v1::CornerSet& message);
PropertyType from_message(const v1::PropertyType& message);
CustomData from_message(const v1::CustomData& message);
TypeDefinition from_message(const v1::TypeDefinition& message);
ObjectText from_message(const v1::Text& message);

// Only the fields that are set when a map is made, and that no edit but a merge changes.
v1::Outline fixed_parts_of(const Outline& outline);
void take_fixed_parts(Outline& outline, const v1::Outline& message);

// The rest work on any message that has the fields in question.

PropertyTypes property_types_in(const auto& message) {
  PropertyTypes types;
  for (const auto& [key, type] : message.property_types()) types[key] = from_message(type);
  return types;
}

void put_types(const PropertyTypes& types, auto& message) {
  for (const auto& [key, type] : types) (*message.mutable_property_types())[key] = to_message(type);
}

DataChange data_change_in(const auto& message) {
  return {.class_name = message.has_class_name() ? std::optional(message.class_name()) : std::nullopt,
          .set_properties = {message.set_properties().begin(), message.set_properties().end()},
          .property_types = property_types_in(message),
          .remove_properties = {message.remove_properties().begin(), message.remove_properties().end()}};
}

// In place of any that the message has.
void put_data_change(const DataChange& change, auto& message) {
  if (change.class_name) message.set_class_name(*change.class_name);
  *message.mutable_set_properties() = {change.set_properties.begin(), change.set_properties.end()};
  *message.mutable_remove_properties() = {change.remove_properties.begin(), change.remove_properties.end()};
  message.mutable_property_types()->clear();
  put_types(change.property_types, message);
}

std::vector<ExactPoint> points_in(const auto& message) {
  std::vector<ExactPoint> points;
  for (const v1::Vertex& point : message.points()) points.push_back({point.x(), point.y()});
  return points;
}

void put_points(const std::vector<ExactPoint>& points, auto& message) {
  for (const ExactPoint point : points) {
    v1::Vertex& added = *message.add_points();
    added.set_x(point.x);
    added.set_y(point.y);
  }
}

}  // namespace cotile
