#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/custom_data.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

enum class ObjectShape : std::uint8_t { rectangle, ellipse, point, polygon, polyline, text };

// What a text object shows. map.proto describes the fields.
struct ObjectText {
  std::string text;
  std::string font;
  std::int32_t size = 0;
  std::string color;
  bool wrap = false;
  bool bold = false;
  bool italic = false;
  std::string align;
  std::string vertical_align;

  friend bool operator==(const ObjectText&, const ObjectText&) = default;
};

// The `order` of imported objects counts up from 1, and that of placed ones from here.
inline constexpr std::uint32_t first_placed_order = 1U << 24U;

// A sprite, a tile, a shape or a text on a scenery layer.
struct Object {
  ObjectId id{};
  LayerId layer{};
  SpriteId sprite = no_sprite;
  ObjectShape shape = ObjectShape::rectangle;
  double x = 0;  // The top left before rotation, in map pixels.
  double y = 0;
  double width = 0;
  double height = 0;
  double rotation = 0;  // Degrees clockwise about the centre.
  bool flip_x = false;
  bool flip_y = false;
  std::string name;
  Properties properties;
  Tile tile = no_tile;  // In place of a sprite. Its flips are flip_x and flip_y.
  bool hidden = false;
  std::uint32_t order = 0;  // Breaks ties in drawing, before the id does. 0 comes last.
  std::string extras;
  std::string class_name;
  PropertyTypes property_types;
  std::vector<ExactPoint> points;  // Of a polygon or a polyline, from x,y.
  std::vector<ObjectText>
      text;            // One for a text, and otherwise none. An optional would enlarge every object.
  std::int32_t z = 0;  // On its layer, it is drawn over every object with a lower z.
  bool flip_diagonal = false;

  [[nodiscard]] bool is_from_a_file() const { return order != 0 && order < first_placed_order; }
  [[nodiscard]] CustomData data() const { return {class_name, properties, property_types}; }
  void set_data(CustomData data);

  friend bool operator==(const Object&, const Object&) = default;
};

// Absolute values, so that changes to different attributes never disturb each other.
struct ObjectChange {
  std::optional<double> x;
  std::optional<double> y;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation;
  std::optional<bool> flip_x;
  std::optional<bool> flip_y;
  std::optional<std::string> name;
  DataChange data;
  std::optional<std::vector<ExactPoint>> points;
  std::optional<ObjectText> text;
  std::optional<std::int32_t> z;
  std::optional<LayerId> layer;
  std::optional<bool> hidden;
};

Object changed(Object object, const ObjectChange& change);

// Where a point of a polygon or a polyline lies on the map, after rotation.
ExactPoint on_map(const Object& object, ExactPoint point);

// The whole pixels that it touches, rotation included: at least one, even for a point.
PixelRect extent_of(const Object& object);

}  // namespace cotile
