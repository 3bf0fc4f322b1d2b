#include "common/map/core/object.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace cotile {
namespace {

// Clamps to a range beyond any map, but narrow enough that distances fit 32 bits. NaN gives its minimum.
std::int32_t whole_pixel(double value) {
  constexpr double reach = 1e9;
  return static_cast<std::int32_t>(std::fmin(std::fmax(value, -reach), reach));
}

struct Growth {
  double x = 0;
  double y = 0;
};

// How far the bounding box reaches past each side of the unrotated object.
// Right angles are exact, so that rounding never adds a pixel to them.
Growth growth_by_rotation(const Object& object) {
  const double degrees = std::abs(std::fmod(object.rotation, 180));
  if (degrees == 0) return {};
  const double radians = degrees * std::numbers::pi / 180;
  const double cosine = degrees == 90 ? 0 : std::abs(std::cos(radians));
  const double sine = degrees == 90 ? 1 : std::sin(radians);
  return {((object.width * cosine) + (object.height * sine) - object.width) / 2,
          ((object.width * sine) + (object.height * cosine) - object.height) / 2};
}

}  // namespace

void Object::set_data(CustomData data) {
  class_name = std::move(data.class_name);
  properties = std::move(data.properties);
  property_types = std::move(data.property_types);
}

Object changed(Object object, const ObjectChange& change) {
  object.x = change.x.value_or(object.x);
  object.y = change.y.value_or(object.y);
  object.width = change.width.value_or(object.width);
  object.height = change.height.value_or(object.height);
  object.rotation = change.rotation.value_or(object.rotation);
  object.flip_x = change.flip_x.value_or(object.flip_x);
  object.flip_y = change.flip_y.value_or(object.flip_y);
  if (change.name) object.name = *change.name;
  object.set_data(changed(object.data(), change.data));
  if (change.points) object.points = *change.points;
  if (change.text) object.text = {*change.text};
  object.z = change.z.value_or(object.z);
  object.layer = change.layer.value_or(object.layer);
  object.hidden = change.hidden.value_or(object.hidden);
  return object;
}

ExactPoint on_map(const Object& object, ExactPoint point) {
  const double radians = object.rotation * std::numbers::pi / 180;
  const double right = point.x - (object.width / 2);
  const double down = point.y - (object.height / 2);
  return {object.x + (object.width / 2) + (right * std::cos(radians)) - (down * std::sin(radians)),
          object.y + (object.height / 2) + (right * std::sin(radians)) + (down * std::cos(radians))};
}

PixelRect extent_of(const Object& object) {
  const Growth growth = growth_by_rotation(object);
  ExactPoint low{object.x - growth.x, object.y - growth.y};
  ExactPoint high{object.x + object.width + growth.x, object.y + object.height + growth.y};
  if (object.flip_diagonal && object.width != object.height) {
    // Its picture has its sides swapped, and stands on the same bottom left corner.
    const double reach = 2 * std::max(object.width, object.height);
    low = {low.x - reach, low.y - reach};
    high = {high.x + reach, high.y + reach};
  }
  for (const ExactPoint point : object.points) {
    const auto [x, y] = on_map(object, point);
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
  }
  const std::int32_t left = whole_pixel(std::floor(low.x));
  const std::int32_t top = whole_pixel(std::floor(low.y));
  const std::int32_t right = whole_pixel(std::ceil(high.x));
  const std::int32_t bottom = whole_pixel(std::ceil(high.y));
  return {left, top, std::max(right - left, 1), std::max(bottom - top, 1)};
}

}  // namespace cotile
