#include "common/formats/tiled/objects.hpp"

#include <numbers>
#include <set>

#include "common/formats/tiled/custom_data.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

constexpr double rotation_max = 1e6;

// On a staggered map the file's coordinates are plain pixels, which count from here.
ExactPoint staggered_origin(const FileCoordinates& coordinates) {
  const PixelSize pitch = stagger_pitch(*coordinates.outline);
  return {static_cast<double>(coordinates.origin.x) * pitch.width,
          static_cast<double>(coordinates.origin.y) * pitch.height};
}

ExactPoint from_file(ExactPoint point, const FileCoordinates& coordinates) {
  if (coordinates.outline->stagger)
    return {point.x + staggered_origin(coordinates).x, point.y + staggered_origin(coordinates).y};
  const ExactPoint units = units_per_cell(*coordinates.outline);
  return pixel_at({(point.x / units.x) + coordinates.origin.x, (point.y / units.y) + coordinates.origin.y},
                  *coordinates.outline);
}

ExactPoint to_file(ExactPoint pixel, const FileCoordinates& coordinates) {
  if (coordinates.outline->stagger)
    return {pixel.x - staggered_origin(coordinates).x, pixel.y - staggered_origin(coordinates).y};
  const ExactPoint units = units_per_cell(*coordinates.outline);
  const ExactPoint on_grid = grid_at(pixel, *coordinates.outline);
  return {(on_grid.x - coordinates.origin.x) * units.x, (on_grid.y - coordinates.origin.y) * units.y};
}

// From the anchor to the top left that the box has before it is turned about its centre.
ExactPoint anchor_to_box(const Object& object, const std::optional<ObjectArt>& art,
                         const FileCoordinates& coordinates) {
  // On an isometric map, a shape's anchor is its top point.
  const ExactPoint anchor =
      art ? art->anchor : ExactPoint{coordinates.outline->isometric_origin ? 0.5 : 0, 0};
  const double width = rounded(object.width);
  const double height = rounded(object.height);
  ExactPoint centre{(0.5 - anchor.x) * width, (0.5 - anchor.y) * height};
  if (art) {
    centre.x += art->offset.x * width / art->size.width;
    centre.y += art->offset.y * height / art->size.height;
  }
  const double radians = rounded(object.rotation) * std::numbers::pi / 180;
  return {(centre.x * std::cos(radians)) - (centre.y * std::sin(radians)) - (width / 2),
          (centre.x * std::sin(radians)) + (centre.y * std::cos(radians)) - (height / 2)};
}

// Rounds more finely than rounded(), so that it adds no visible error, but enough to make whole numbers
// exact.
double tidied(double pixels) {
  constexpr double steps_per_pixel = 1e8;
  return std::round(pixels * steps_per_pixel) / steps_per_pixel;
}

void check_text(const Object& object) {
  std::size_t bytes = object.name.size();
  for (const auto& [name, value] : object.properties) bytes += name.size() + value.size();
  if (bytes > object_text_bytes_max) {
    throw Fault("Object {} has {} bytes of name and properties, and the limit is {}. Shorten them.",
                raw(object.id), bytes, object_text_bytes_max);
  }
}

}  // namespace

ExactPoint FileCoordinates::image_shift() const {
  const ExactPoint corner = from_file({0, 0}, *this);
  const std::int32_t corner_in_file = outline->isometric_origin ? rows * outline->tile.width / 2 : 0;
  return {corner.x - corner_in_file, corner.y};
}

Stagger FileCoordinates::seen_from_origin(Stagger stagger) const {
  if ((stagger.columns ? origin.x : origin.y) % 2 != 0) stagger.even = !stagger.even;
  return stagger;
}

ExactPoint anchor_of(Node tileset, const Outline& outline) {
  const std::string_view alignment = tileset.attribute("objectalignment").as_string("unspecified");
  if (alignment == "unspecified") return {outline.isometric_origin ? 0.5 : 0, 1};
  ExactPoint anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

void apply_template(Node object, Node defaults) {
  for (const pugi::xml_attribute attribute : defaults.attributes()) {
    if (*object.attribute(attribute.name()).value() == '\0')
      set_text(object, attribute.name(), attribute.value());
  }
  const auto is_shape = [](Node child) { return !is(child, "properties"); };
  if (object.find_child(is_shape).empty()) object.append_copy(defaults.find_child(is_shape));

  Node properties = object.child("properties");
  std::set<std::string_view> own;
  for (const Node property : properties) own.insert(property.attribute("name").value());
  for (const Node property : defaults.child("properties")) {
    if (properties.empty()) properties = object.prepend_child("properties");
    if (!own.contains(property.attribute("name").value())) properties.append_copy(property);
  }
}

Object read_object(Node node, const std::optional<ObjectArt>& art, const FileCoordinates& coordinates) {
  const std::uint32_t gid = node.attribute("gid").as_uint();
  const std::uint64_t id = node.attribute("id").as_ullong();
  discard(node, {"id", "gid"});
  Object object{.id = ObjectId{id <= id_max ? id : 0},
                .width = std::abs(take_number(node, "width", 0, -object_side_max, object_side_max)),
                .height = std::abs(take_number(node, "height", 0, -object_side_max, object_side_max)),
                .rotation = take_number(node, "rotation", 0, -rotation_max, rotation_max),
                .name = one_line(take_text(node, "name"), object_text_bytes_max + 1),
                .hidden = !take_flag(node, "visible", true)};
  object.set_data(take_data(node));
  check_text(object);
  take_shape(node, object, *coordinates.outline);
  if (art) {
    object.sprite = art->sprite;
    if (art->sprite == no_sprite) object.tile = art->tile;
    object.flip_x = (gid & tile_flip_x) != 0;
    object.flip_y = (gid & tile_flip_y) != 0;
    object.flip_diagonal = (gid & tile_flip_diagonal) != 0;
    if (object.width == 0) object.width = art->size.width;
    if (object.height == 0) object.height = art->size.height;
  }

  const ExactPoint anchor = from_file({take_number(node, "x", 0, -reach_pixels, reach_pixels),
                                       take_number(node, "y", 0, -reach_pixels, reach_pixels)},
                                      coordinates);
  const ExactPoint to_box = anchor_to_box(object, art, coordinates);
  object.x = tidied(anchor.x + to_box.x);
  object.y = tidied(anchor.y + to_box.y);
  object.extras = extras_of(node);
  return object;
}

void write_object(Node node, const Object& object, const std::optional<ObjectArt>& art,
                  const FileCoordinates& coordinates) {
  if (!object.name.empty()) set_text(node, "name", object.name);
  if (art)
    set_number(node, "gid",
               raw(art->tile) | (object.flip_x ? tile_flip_x : 0) | (object.flip_y ? tile_flip_y : 0) |
                   (object.flip_diagonal ? tile_flip_diagonal : 0));

  const ExactPoint to_box = anchor_to_box(object, art, coordinates);
  const ExactPoint anchor = to_file({object.x - to_box.x, object.y - to_box.y}, coordinates);
  set_number(node, "x", rounded(anchor.x));
  set_number(node, "y", rounded(anchor.y));
  for (const auto& [name, value] :
       {std::pair{"width", object.width}, {"height", object.height}, {"rotation", object.rotation}}) {
    if (rounded(value) != 0) set_number(node, name, rounded(value));
  }
  if (object.hidden) set_text(node, "visible", "0");

  add_extras(node, object.extras);
  write_data(node, object.data());
  write_shape(node, object, *coordinates.outline);
}

}  // namespace cotile::tiled
