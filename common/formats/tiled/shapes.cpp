#include "common/formats/tiled/shapes.hpp"

#include <cmath>
#include <optional>
#include <vector>

#include "common/edits/data/value_checks.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/projection.hpp"

namespace cotile::tiled {
namespace {

ExactPoint minus(ExactPoint one, ExactPoint other) {
  return {one.x - other.x, one.y - other.y};
}

// These two convert a distance, so the origin plays no part.
ExactPoint pixels_from(ExactPoint in_file, const Outline& grid) {
  if (!grid.isometric_origin) return in_file;
  const ExactPoint units = units_per_cell(grid);
  return minus(pixel_at({in_file.x / units.x, in_file.y / units.y}, grid), pixel_at({}, grid));
}

ExactPoint file_units_from(ExactPoint pixels, const Outline& grid) {
  if (!grid.isometric_origin) return pixels;
  const ExactPoint units = units_per_cell(grid);
  const ExactPoint cells = minus(grid_at(pixels, grid), grid_at({}, grid));
  return {rounded(cells.x * units.x), rounded(cells.y * units.y)};
}

// Empty if any is malformed or too far out.
std::vector<ExactPoint> points_of_shape(Node shape, const Outline& grid) {
  std::vector<ExactPoint> points;
  for (const std::string_view pair : split(trimmed(shape.attribute("points").value()), ' ')) {
    const std::vector<std::string_view> numbers = split(pair, ',');
    const std::optional<double> x = parsed<double>(numbers.front());
    const std::optional<double> y = parsed<double>(numbers.back());
    if (numbers.size() != 2 || !x || !y || points.size() == polygon_points_max) return {};
    const ExactPoint point = points.emplace_back(pixels_from({*x, *y}, grid));
    if (std::abs(point.x) > object_side_max || std::abs(point.y) > object_side_max) return {};
  }
  return points;
}

void take_text_shape(Node owner, Object& object) {
  Node node = owner.child("text");
  const int size = node.attribute("pixelsize").as_int();
  const bool fits = size >= 0 && size <= tile_side_max && is_color(node.attribute("color").value()) &&
                    std::string_view(node.child_value()).size() <= object_text_bytes_max / 2;
  if (node.empty() || !fits) return;
  object.shape = ObjectShape::text;
  object.text = {ObjectText{.text = node.child_value(),
                            .font = take_text(node, "fontfamily"),
                            .size = size,
                            .color = take_text(node, "color"),
                            .wrap = take_flag(node, "wrap", false),
                            .bold = take_flag(node, "bold", false),
                            .italic = take_flag(node, "italic", false),
                            .align = take_text(node, "halign"),
                            .vertical_align = take_text(node, "valign")}};
  node.remove_attribute("pixelsize");
  node.remove_children();
  if (node.first_attribute().empty()) owner.remove_child(node);
}

void write_text_shape(Node owner, const ObjectText& text) {
  const Node node = child_or_new(owner, "text");
  for (const auto& [name, value] : {std::pair{"fontfamily", &text.font},
                                    {"color", &text.color},
                                    {"halign", &text.align},
                                    {"valign", &text.vertical_align}}) {
    if (!value->empty()) set_text(node, name, *value);
  }
  for (const auto& [name, is_on] :
       {std::pair{"wrap", text.wrap}, {"bold", text.bold}, {"italic", text.italic}}) {
    if (is_on) set_text(node, name, "1");
  }
  if (text.size != 0) set_number(node, "pixelsize", text.size);
  node.text().set(text.text.c_str());
}

}  // namespace

double rounded(double pixels) {
  constexpr double steps_per_pixel = 1e6;
  return std::round(pixels * steps_per_pixel) / steps_per_pixel;
}

ExactPoint units_per_cell(const Outline& outline) {
  return {static_cast<double>(outline.isometric_origin ? outline.tile.height : outline.tile.width),
          static_cast<double>(outline.tile.height)};
}

void take_shape(Node node, Object& object, const Outline& grid) {
  if (node.remove_child("ellipse")) object.shape = ObjectShape::ellipse;
  if (node.remove_child("point")) object.shape = ObjectShape::point;
  for (const auto& [name, shape] :
       {std::pair{"polygon", ObjectShape::polygon}, {"polyline", ObjectShape::polyline}}) {
    if (object.shape != ObjectShape::rectangle) return;
    object.points = points_of_shape(node.child(name), grid);
    if (!object.points.empty() && node.remove_child(name)) object.shape = shape;
  }
  if (object.shape == ObjectShape::rectangle) take_text_shape(node, object);
}

void write_shape(Node node, const Object& object, const Outline& grid) {
  if (object.shape == ObjectShape::ellipse) node.append_child("ellipse");
  if (object.shape == ObjectShape::point) node.append_child("point");
  for (const ObjectText& text : object.text) write_text_shape(node, text);
  if (object.points.empty()) return;
  std::string points;
  for (const ExactPoint point : object.points) {
    const auto [x, y] = file_units_from(point, grid);
    points +=
        fmt::format("{}{},{}", points.empty() ? "" : " ", x + 0.0, y + 0.0);  // Adding 0 turns -0 into 0.
  }
  set_text(node.append_child(object.shape == ObjectShape::polygon ? "polygon" : "polyline"), "points",
           points);
}

}  // namespace cotile::tiled
