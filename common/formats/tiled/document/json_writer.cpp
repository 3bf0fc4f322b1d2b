#include <algorithm>
#include <array>
#include <map>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/formats/tiled/document/json.hpp"
#include "common/formats/tiled/document/json_value.hpp"

namespace cotile::tiled {
namespace {

namespace json = boost::json;

// XML does not say which attributes are flags, and which are text even when they look like numbers.
constexpr std::array<std::string_view, 15> flags{
    "visible", "locked", "infinite", "repeatx",   "repeaty",
    "wrap",    "bold",   "italic",   "underline", "strikeout",
    "kerning", "hflip",  "vflip",    "rotate",    "preferuntransformed"};
constexpr std::array<std::string_view, 6> texts{"name",    "type",       "class",
                                                "version", "fontfamily", "propertytype"};

// Stands for the key "data", whose CSV is printed unchanged. It is not UTF-8, so no real key can equal it.
constexpr json::string_view cells_key = "\xFF";

json::value number_or_text(std::string_view text) {
  if (const auto whole = parsed<std::int64_t>(text)) return *whole;
  if (const auto fraction = parsed<double>(text)) return *fraction;
  return json::string(text);
}

json::object property_of(Node property);

json::value typed_value_of(Node property) {
  const std::string_view type = property.attribute("type").value();
  if (type == "class") {
    json::object members;
    for (const Node member : property.child("properties"))
      members[member.attribute("name").value()] = typed_value_of(member);
    return members;
  }
  if (type == "list") {
    json::array items;
    for (const Node item : property.children("item")) items.emplace_back(property_of(item));
    return items;
  }
  const std::string text = value_of(property);
  if (type == "bool") return text == "true" || text == "1";
  if (type != "int" && type != "float" && type != "object") return json::string(text);
  return number_or_text(text.empty() ? "0" : text);  // As Tiled reads a null.
}

json::object property_of(Node property) {
  json::object out;
  if (is(property, "property")) out["name"] = property.attribute("name").value();
  out["type"] = property.attribute("type").as_string("string");
  if (const auto class_name = property.attribute("propertytype")) out["propertytype"] = class_name.value();
  out["value"] = typed_value_of(property);
  return out;
}

json::array numbers_of(std::string_view list) {
  json::array numbers;
  for (const std::string_view field : split(list, ',')) numbers.push_back(number_or_text(field));
  return numbers;
}

json::array points_of(Node shape) {
  json::array points;
  for (const std::string_view point : split(shape.attribute("points").value(), ' ')) {
    const json::array pair = numbers_of(point);
    if (pair.size() == 2) points.emplace_back(json::object{{"x", pair[0]}, {"y", pair[1]}});
  }
  return points;
}

json::object object_of(Node node);

json::array array_of(Node parent, json::object (*convert)(Node)) {
  json::array entries;
  for (const Node child : parent) entries.emplace_back(convert(child));
  return entries;
}

// The key of the array that an element goes in, if any.
const char* list_of(Node child) {
  static const std::map<std::string_view, const char*> keys{
      {"tileset", "tilesets"}, {"layer", "layers"},      {"objectgroup", "layers"},
      {"group", "layers"},     {"imagelayer", "layers"}, {"object", "objects"},
      {"tile", "tiles"},       {"wangcolor", "colors"},  {"wangtile", "wangtiles"}};
  const auto found = keys.find(child.name());
  return found == keys.end() || is(child.parent(), "tile") ? nullptr : found->second;
}

void put_cells(json::object& out, Node data, const char* cells) {
  if (std::string_view(data.attribute("encoding").value()) == "base64") {
    out["data"] = cells;
  } else {
    out[cells_key] = cells;
  }
}

void add_cells(json::object& layer, Node data) {
  if (const Node chunk = data.child("chunk")) {
    layer["startx"] = chunk.attribute("x").as_int();
    layer["starty"] = chunk.attribute("y").as_int();
    layer["chunks"] = array_of(data, object_of);
  } else {
    put_cells(layer, data, data.child_value());
  }
}

void add_child(json::object& out, Node child) {
  const std::string_view name = child.name();
  if (child.type() != pugi::node_element) {
    if (is(child.parent(), "chunk")) put_cells(out, child.parent().parent(), child.value());
    if (is(child.parent(), "text")) out["text"] = child.value();
  } else if (const char* key = list_of(child)) {
    json::value& list = out[key];
    (list.is_array() ? list.get_array() : list.emplace_array()).emplace_back(object_of(child));
  } else if (name == "properties") {
    out[name] = array_of(child, property_of);
  } else if (name == "animation" || name == "wangsets") {
    out[name] = array_of(child, object_of);
  } else if (name == "image") {
    out["image"] = child.attribute("source").value();
    out["imagewidth"] = child.attribute("width").as_int();
    out["imageheight"] = child.attribute("height").as_int();
  } else if (name == "data") {
    add_cells(out, child);
  } else if (name == "polygon" || name == "polyline") {
    out[name] = points_of(child);
  } else if (name == "ellipse" || name == "point" || name == "capsule") {
    out[name] = true;
  } else {
    out[name] = object_of(child);
  }
}

// Adds the fields that XML may omit, but that readers of the JSON format expect.
void add_defaults(json::object& out, Node node) {
  const auto add = [&](const json::object& defaults) {
    for (const auto& [key, value] : defaults) out.emplace(key, value);
  };
  const json::array none;
  const bool is_layer =
      is(node, "layer") || is(node, "objectgroup") || is(node, "imagelayer") || is(node, "group");
  if (is_layer) {
    out["type"] = is(node, "layer") ? "tilelayer" : node.name();
    add({{"name", ""}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}});
  }
  if (is(node, "map")) add({{"type", "map"}, {"tilesets", none}, {"layers", none}});
  if (is(node, "group")) out.emplace("layers", none);
  if (is(node, "imagelayer")) out.emplace("image", "");
  if (is(node, "objectgroup")) add({{"draworder", "topdown"}, {"objects", none}});
  if (is(node, "wangset")) add({{"colors", none}, {"wangtiles", none}});
  if (is(node, "object"))
    add({{"name", ""}, {"type", ""}, {"width", 0}, {"height", 0}, {"rotation", 0}, {"visible", true}});
}

json::object object_of(Node node) {
  json::object out;
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const std::string_view name = attribute.name();
    if (std::ranges::count(flags, name) != 0) {
      out[name] = attribute.as_bool();
    } else if (std::ranges::count(texts, name) != 0) {
      out[name] = attribute.value();
    } else {
      out[name] = name == "wangid" ? numbers_of(attribute.value()) : number_or_text(attribute.value());
    }
  }
  for (const Node child : node) add_child(out, child);
  add_defaults(out, node);
  return out;
}

// Whether the value is printed on one line: true unless it contains a list of objects.
bool is_flat(const json::value& value) {
  if (value.is_array()) return std::ranges::all_of(value.get_array(), &json::value::is_primitive);
  if (!value.is_object()) return true;
  return std::ranges::all_of(value.get_object(), [](const json::key_value_pair& member) {
    return member.key() != cells_key && is_flat(member.value());
  });
}

// Sorts the keys as Tiled does, so that the output does not depend on where the map came from.
std::map<json::string_view, const json::value*> sorted(const json::object& object) {
  std::map<json::string_view, const json::value*> members;
  for (const json::key_value_pair& member : object) members[member.key()] = &member.value();
  return members;
}

// Boost.JSON's serialiser is not used, since it writes everything on one line, and 0.5 as 5E-1.
void print(std::string& out, const json::value& value, std::size_t depth) {
  if (value.is_primitive()) {
    out += value.is_double() ? fmt::format("{}", value.get_double()) : json::serialize(value);
    return;
  }
  const bool flat = is_flat(value);
  const std::string new_line = flat ? "" : '\n' + std::string(depth + 1, ' ');
  std::string separator = new_line;
  const auto next = [&] { out += std::exchange(separator, flat ? ", " : ',' + new_line); };

  out += value.is_array() ? '[' : '{';
  if (value.is_array()) {
    for (const json::value& entry : value.get_array()) {
      next();
      print(out, entry, depth + 1);
    }
  } else {
    for (const auto& [key, entry] : sorted(value.get_object())) {
      next();
      if (key == cells_key) {
        out.append(R"("data": [)").append(entry->get_string()).append("]");
      } else {
        out += json::serialize(key) + ": ";
        print(out, *entry, depth + 1);
      }
    }
  }
  out += new_line.substr(0, depth + 1) + (value.is_array() ? ']' : '}');
}

}  // namespace

std::string printed(const json::value& value) {
  std::string out;
  print(out, value, 0);
  out += '\n';
  return out;
}

std::string json_of(Node map) {
  return printed(object_of(map));
}

}  // namespace cotile::tiled
