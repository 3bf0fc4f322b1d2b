#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/property_options.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace object_topic {

struct Flips {
  bool x = false;
  bool y = false;
};

Flips read_flips(std::string_view text) {
  const std::string word = spelled(text);
  if (word != "x" && word != "y" && word != "xy" && word != "none") {
    throw UsageError(fmt::format("{} is not one of x, y, xy, none.", quote(text)));
  }
  return {.x = word.starts_with('x'), .y = word.ends_with('y')};
}

constexpr Parameter sprite_argument{"SPRITE", "", "One of those that `cotile info` lists", read_text};
constexpr Parameter id_argument{"ID", "", "As `place` printed it, or `object list` shows it", read_id};
constexpr Parameter shape_option{"--shape", "SHAPE", "rectangle, ellipse, point, polygon, polyline or text",
                                 read_enum<v1::Object::Shape>};
constexpr Parameter at_option{"--at", "X,Y", "The map pixel of its top left", read_point};
constexpr Parameter size_option{"--size", "WxH", "In pixels", read_size};
constexpr Parameter rotation_option{"--rotation", "DEGREES", "Clockwise about its centre", read_integer};
constexpr Parameter flip_option{"--flip", "AXES", "x (left to right), y, xy or none", read_flips};
constexpr Parameter name_option{"--name", "TEXT", "What to call it", read_text};
constexpr Parameter points_option{"--points", "'X,Y X,Y ...'",
                                  "Of a polygon or a polyline, in pixels from --at", read_points};
constexpr Parameter text_option{"--text", "TEXT", "What the shape text shows", read_text};
constexpr Parameter send_option{"--layer", "NAME", "Send it to this scenery layer", read_text};
constexpr Parameter stacking_option{"--stack", "WHERE", "front or back: over or under all that it overlaps",
                                    read_enum<v1::ChangeObject::Stacking>};
constexpr Parameter rect_option{"--rect", "X,Y,W,H", "Only those that touch these cells", read_rect};
constexpr Parameter only_layer_option{"--layer", "NAME", "Only those on this layer", read_text};

// Works for both Place and ChangeObject, which share these field names.
template <typename Message>
void set_attributes(const Arguments& arguments, Message& message) {
  if (const auto at = arguments.find(at_option)) {
    message.set_x(at->x());
    message.set_y(at->y());
  }
  if (const auto size = arguments.find(size_option)) {
    message.set_width(size->width());
    message.set_height(size->height());
  }
  if (const auto flips = arguments.find(flip_option)) {
    message.set_flip_x(flips->x);
    message.set_flip_y(flips->y);
  }
  if (const auto degrees = arguments.find(rotation_option)) message.set_rotation(*degrees);
  if (const auto name = arguments.find(name_option)) message.set_name(*name);
}

void place(const Arguments& arguments) {
  if (arguments.has(sprite_argument) == arguments.has(shape_option)) {
    throw UsageError("Give either a SPRITE or --shape.");
  }
  if (arguments.has(text_option) != (arguments.find(shape_option) == v1::Object::TEXT))
    throw UsageError("--text and --shape text go together.");
  if (arguments.has(points_option) && !arguments.has(shape_option))
    throw UsageError("--points needs --shape polygon or --shape polyline.");
  v1::Edit change = arguments.has(shape_option) ? edit::place(arguments[shape_option], {})
                                                : edit::place(arguments[sprite_argument], {});
  v1::Place& object = *change.mutable_place();
  object.set_layer(arguments.find(layer_option).value_or(""));
  set_attributes(arguments, object);
  const DataChange data = data_change_of(arguments);
  object.set_class_name(data.class_name.value_or(""));
  object.mutable_properties()->insert(data.set_properties.begin(), data.set_properties.end());
  put_types(data.property_types, object);
  if (const auto points = arguments.find(points_option)) put_points(*points, object);
  if (const auto text = arguments.find(text_option)) object.mutable_text()->set_text(*text);
  apply_edit(arguments, change);
  print_line(std::to_string(object.id()));
}

void change_object(const Arguments& arguments) {
  v1::Edit change;
  v1::ChangeObject& object = *change.mutable_change_object();
  set_attributes(arguments, object);
  put_data_change(data_change_of(arguments), object);
  if (const auto points = arguments.find(points_option)) put_points(*points, *object.mutable_points());
  if (const auto stacking = arguments.find(stacking_option)) object.set_stacking(*stacking);
  if (!arguments.has(send_option) && !arguments.has(text_option)) require_a_change(object);
  object.set_id(arguments[id_argument]);

  Bot bot = connect(arguments);
  if (const auto layer = arguments.find(send_option))
    object.set_layer(raw(layer_named(bot.outline(), *layer).id));
  if (const auto text = arguments.find(text_option)) {
    // The text's style is replaced along with it, so it has to be read first.
    bot.subscribe(bot.outline().bounds);
    *object.mutable_text() = to_message(object_with_id(bot.confirmed(), ObjectId{object.id()})).text();
    object.mutable_text()->set_text(*text);
  }
  apply_edit(bot, change);
}

void remove_object(const Arguments& arguments) {
  apply_edit(arguments, edit::remove(ObjectId{arguments[id_argument]}));
}

// Sorted top to bottom, then left to right.
std::vector<Object> objects_touching(const Map& map, CellRect cells, std::optional<LayerId> layer) {
  std::vector<Object> objects;
  map.for_each_object_on(cells, [&](const Object& object) {
    if (layer ? object.layer == *layer : map.outline.find(object.layer) != nullptr) objects.push_back(object);
  });
  std::ranges::sort(objects, {},
                    [](const Object& object) { return std::tie(object.y, object.x, object.id); });
  return objects;
}

std::vector<std::string> row_of(const Outline& outline, const Object& object) {
  const Sprite* sprite = outline.find(object.sprite);
  return {std::to_string(raw(object.id)),
          outline.find(object.layer)->name,
          sprite != nullptr ? sprite->name : spelled(v1::Object::Shape_Name(static_cast<int>(object.shape))),
          fmt::format("{},{}", object.x, object.y),
          fmt::format("{}x{}", object.width, object.height),
          object.name.empty() ? "" : quote(object.name)};
}

void list_objects(const Arguments& arguments) {
  Bot bot = connect(arguments);
  const Outline outline = bot.outline();
  std::optional<LayerId> layer;
  if (const auto name = arguments.find(only_layer_option))
    layer = layer_named(outline, *name, LayerKind::scenery).id;
  const CellRect cells = cells_on_map(arguments.find(rect_option), outline.bounds);
  bot.subscribe(cells);
  const Map map = bot.confirmed();
  const std::vector<Object> objects = objects_touching(map, cells, layer);

  if (arguments.has(json_switch)) {
    for (const Object& object : objects) print_line(to_json(to_message(object)));
    return;
  }
  Table table{{"ID", "LAYER", "LOOK", "AT", "SIZE", "NAME"}};
  for (const Object& object : objects) table.push_back(row_of(map.outline, object));
  print_table(table);
}

}  // namespace object_topic

Commands object_commands() {
  using namespace object_topic;
  return {
      {.name = "place",
       .summary = "Put a sprite or a shape on the map and print the new object's id",
       .required = {map_argument, at_option},
       .optional = {sprite_argument, shape_option, size_option, rotation_option, flip_option, name_option,
                    class_option, property_option, points_option, text_option, layer_option},
       .details = fmt::format(
           "By default a sprite has its own size, and a rectangle, an ellipse or a text that of a cell.\n{}",
           property_help),
       .examples =
           {"cotile place coast house --at 900,560 --flip x --property owner=miller",
            "cotile place coast --shape point --at 400,300 --name spawn",
            "cotile place game/town --shape polygon --at 70,70 --points '0,0 32,0 16,24' --class door"},
       .run = place},
      {.name = "object list",
       .summary = "List the objects on a map",
       .required = {map_argument},
       .optional = {rect_option, only_layer_option, version_option},
       .switches = {json_switch},
       .details = "--json prints a line for each object, with its flips, rotation and properties.",
       .examples = {"cotile object list coast --rect 20,10,16,16",
                    "cotile object list coast --json | jq -r .id"},
       .run = list_objects},
      {.name = "object change",
       .summary = "Move, size, turn, flip or name an object, or set its properties",
       .required = {map_argument, id_argument},
       .optional = {at_option, size_option, rotation_option, flip_option, name_option, class_option,
                    property_option, remove_property_option, points_option, text_option, stacking_option,
                    send_option},
       .details = std::string(property_help),
       .examples = {"cotile object change coast 4107 --at 920,560 --flip none",
                    "cotile object change coast 4107 --property locked=true --remove-property owner"},
       .run = change_object},
      {.name = "object remove",
       .summary = "Remove an object",
       .required = {map_argument, id_argument},
       .examples = {"cotile object remove coast 4107"},
       .run = remove_object},
  };
}

}  // namespace cotile::cli
