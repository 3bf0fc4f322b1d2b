#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value.hpp>
#include <boost/json/value_stack.hpp>

#include "cotile/tiled/json.hpp"

namespace cotile::tiled {
namespace {

namespace json = boost::json;

// Builds a value as Boost's own parser would, except that an array of cells becomes one string of CSV, which
// takes a tenth of the memory, and that fractions are rounded correctly.
class Builder {
 public:
  static constexpr std::size_t max_array_size = -1;
  static constexpr std::size_t max_object_size = -1;
  static constexpr std::size_t max_string_size = -1;
  static constexpr std::size_t max_key_size = -1;
  using Text = json::string_view;
  using Error = json::error_code;

  Builder() { stack_.reset(); }
  json::value release() { return stack_.release(); }

  static bool on_document_begin(Error& /*error*/) { return true; }
  static bool on_document_end(Error& /*error*/) { return true; }
  static bool on_comment_part(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_comment(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_number_part(Text /*text*/, Error& /*error*/) { return true; }

  bool on_key_part(Text text, std::size_t /*size*/, Error& /*error*/) { return add_characters(text); }
  bool on_string_part(Text text, std::size_t /*size*/, Error& /*error*/) { return add_characters(text); }

  bool on_key(Text text, std::size_t /*size*/, Error& /*error*/) {
    stack_.push_key(text);
    after_data_key_ = text == "data";
    return true;
  }

  bool on_object_begin(Error& /*error*/) { return count(); }
  bool on_object_end(std::size_t size, Error& /*error*/) {
    stack_.push_object(size);
    return true;
  }

  bool on_array_begin(Error& /*error*/) {
    const bool holds_cells = after_data_key_;
    count();
    if (holds_cells) cells_.emplace();
    return true;
  }

  bool on_array_end(std::size_t size, Error& /*error*/) {
    if (cells_) {
      stack_.push_string(*std::exchange(cells_, std::nullopt));
    } else {
      stack_.push_array(size);
    }
    return true;
  }

  bool on_string(Text text, std::size_t /*size*/, Error& /*error*/) {
    stack_.push_string(text);
    return count();
  }

  bool on_int64(std::int64_t number, Text text, Error& /*error*/) {
    if (cells_) return add_cell(text);
    stack_.push_int64(number);
    return count();
  }

  bool on_uint64(std::uint64_t number, Text text, Error& error) {
    return on_double(static_cast<double>(number), text, error);
  }

  bool on_double(double number, Text text, Error& /*error*/) {
    if (cells_) return add_cell(text);
    stack_.push_double(parsed<double>(text).value_or(number));
    return count();
  }

  bool on_bool(bool flag, Error& /*error*/) {
    stack_.push_bool(flag);
    return count();
  }

  bool on_null(Error& /*error*/) {
    stack_.push_null();
    return count();
  }

 private:
  bool add_characters(Text text) {
    stack_.push_chars(text);
    return true;
  }

  bool add_cell(Text text) {
    if (!cells_->empty()) *cells_ += ',';
    cells_->append(text.data(), text.size());
    return true;
  }

  bool count() {
    if (cells_)
      throw Fault("A layer's data holds something that is not a tile number. Save it again from Tiled.");
    if (++values_ > nodes_max)
      throw Fault("It has more than {} values, which is the limit. Split it.", nodes_max);
    after_data_key_ = false;
    return true;
  }

  json::value_stack stack_;
  std::optional<std::string> cells_;
  bool after_data_key_ = false;
  std::size_t values_ = 0;
};

const json::value& member(const json::value& value, std::string_view key) {
  static const json::value absent;
  const json::value* found = value.is_object() ? value.get_object().if_contains(key) : nullptr;
  return found != nullptr ? *found : absent;
}

// As XML spells it. A list of numbers has commas.
std::string text_of(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  if (value.is_int64()) return fmt::format("{}", value.get_int64());
  if (value.is_double()) return fmt::format("{}", value.get_double());
  if (value.is_bool()) return value.get_bool() ? "1" : "0";
  if (!value.is_array()) return {};
  std::string list;
  for (const json::value& entry : value.get_array()) list += (list.empty() ? "" : ",") + text_of(entry);
  return list;
}

const char* type_of(const json::value& value) {
  if (value.is_object()) return "class";
  if (value.is_bool()) return "bool";
  if (value.is_int64()) return "int";
  return value.is_double() ? "float" : "string";
}

void add_properties(Node parent, const json::value& properties, const json::value& types);

void set_value(Node property, std::string_view type, const json::value& class_name,
               const json::value& value) {
  if (type.empty()) type = type_of(value);
  if (type != "string") set_text(property, "type", type);
  if (class_name.is_string()) set_text(property, "propertytype", text_of(class_name));
  if (value.is_object()) return add_properties(property, value, {});
  if (value.is_bool()) return set_text(property, "value", value.get_bool() ? "true" : "false");
  if (!value.is_array()) return set_text(property, "value", text_of(value));
  for (const json::value& item : value.get_array()) {
    set_value(property.append_child("item"), text_of(member(item, "type")), member(item, "propertytype"),
              member(item, "value"));
  }
}

// A list; or an object, as for the members of a class and before Tiled 1.2.
void add_properties(Node parent, const json::value& properties, const json::value& types) {
  Node list = parent.append_child("properties");
  const auto add = [&](std::string_view name) {
    const Node property = list.append_child("property");
    set_text(property, "name", name);
    return property;
  };
  if (properties.is_object()) {
    for (const auto& [name, value] : properties.get_object())
      set_value(add(name), text_of(member(types, name)), {}, value);
  } else if (properties.is_array()) {
    for (const json::value& entry : properties.get_array()) {
      set_value(add(text_of(member(entry, "name"))), text_of(member(entry, "type")),
                member(entry, "propertytype"), member(entry, "value"));
    }
  }
}

struct List {
  std::string_view key;
  const char* element;
  const char* wrapper = nullptr;
};

constexpr std::array<List, 11> lists{{
    {"tilesets", "tileset"},
    {"layers", "layer"},
    {"objects", "object"},
    {"tiles", "tile"},
    {"animation", "frame", "animation"},
    {"terrains", "terrain", "terraintypes"},
    {"wangsets", "wangset", "wangsets"},
    {"colors", "wangcolor"},
    {"cornercolors", "wangcornercolor"},
    {"edgecolors", "wangedgecolor"},
    {"wangtiles", "wangtile"},
}};

// Keys that are read together with another, or that XML does without.
constexpr std::array<std::string_view, 10> side_keys{
    "imagewidth", "imageheight", "transparentcolor", "encoding",       "compression",
    "startx",     "starty",      "propertytypes",    "tileproperties", "tilepropertytypes"};

bool is_xml_name(std::string_view key) {
  return !key.empty() &&
         std::ranges::all_of(key, [](unsigned char letter) { return std::isalpha(letter) != 0; });
}

void fill(Node node, const json::value& value);

void add_list(Node parent, const List& list, const json::value& entries) {
  if (list.wrapper != nullptr) parent = parent.append_child(list.wrapper);
  if (entries.is_array()) {
    for (const json::value& entry : entries.get_array()) fill(parent.append_child(list.element), entry);
  } else if (entries.is_object()) {  // Tiles by id, before Tiled 1.2.
    for (const auto& [id, entry] : entries.get_object()) {
      const Node child = parent.append_child(list.element);
      set_text(child, "id", id);
      fill(child, entry);
    }
  }
}

void add_old_tile_properties(Node tileset, const json::value& owner) {
  const json::object* by_id = member(owner, "tileproperties").if_object();
  if (by_id == nullptr) return;
  std::map<std::string, Node> tiles;
  for (const Node tile : tileset.children("tile")) tiles[tile.attribute("id").value()] = tile;
  for (const auto& [id, properties] : *by_id) {
    Node tile = tiles[id];
    if (tile.empty()) tile = tileset.append_child("tile");
    set_text(tile, "id", id);
    add_properties(tile, properties, member(member(owner, "tilepropertytypes"), id));
  }
}

void add_cells(Node layer, const json::value& owner) {
  if (!layer.child("data").empty()) return;  // Some programs write both "data" and "chunks".
  Node data = layer.append_child("data");
  const std::string encoding = text_of(member(owner, "encoding"));
  set_text(data, "encoding", encoding.empty() ? "csv" : encoding);
  set_text(data, "compression", text_of(member(owner, "compression")));
  if (const json::array* chunks = member(owner, "chunks").if_array(); chunks != nullptr && !chunks->empty()) {
    for (const json::value& chunk : *chunks) fill(data.append_child("chunk"), chunk);
  } else {
    data.text().set(text_of(member(owner, "data")).c_str());
  }
}

void add_points(Node shape, const json::array& points) {
  std::string text;
  for (const json::value& point : points)
    text += fmt::format("{},{} ", text_of(member(point, "x")), text_of(member(point, "y")));
  set_text(shape, "points", trimmed(text));
}

void add_member(Node node, const std::string& key, const json::value& value, const json::value& owner) {
  if (const auto* list = std::ranges::find(lists, key, &List::key); list != lists.end()) {
    add_list(node, *list, value);
  } else if (key == "properties") {
    add_properties(node, value, member(owner, "propertytypes"));
  } else if (key == "image") {
    const Node image = node.append_child("image");
    set_text(image, "source", text_of(value));
    set_text(image, "trans", text_of(member(owner, "transparentcolor")));
  } else if ((key == "text" && is(node, "text")) || (key == "data" && is(node, "chunk"))) {
    node.text().set(text_of(value).c_str());
  } else if (key == "data" || key == "chunks") {
    add_cells(node, owner);
  } else if ((key == "polygon" || key == "polyline") && value.is_array()) {
    add_points(node.append_child(key.c_str()), value.get_array());
  } else if (key == "ellipse" || key == "point" || key == "capsule") {
    if (text_of(value) == "1") node.append_child(key.c_str());
  } else if (value.is_object()) {
    fill(node.append_child(key.c_str()), value);
  } else if (const std::string text = text_of(value); !text.empty() || key != "type") {
    set_text(node, key.c_str(), text);
  }
}

void fill(Node node, const json::value& value) {
  if (!value.is_object())
    throw Fault("Where it should describe a {} it has something else. Save it again from Tiled.",
                node.name());
  if (value.get_object().size() > fields_max)
    throw Fault("It is not a Tiled file: a {} has far more fields than Tiled writes.", node.name());
  for (const auto& [key, entry] : value.get_object()) {
    if (!entry.is_null() && is_xml_name(key) && std::ranges::count(side_keys, std::string_view(key)) == 0)
      add_member(node, key, entry, value);
  }
  add_old_tile_properties(node, value);

  // Here "type" says what XML says by the element's name.
  if (is(node, "layer") || is(node, "objectgroup") || is(node, "tileset") || is(node, "map")) {
    const std::string type = take_text(node, "type");
    if (type == "objectgroup" || type == "imagelayer" || type == "group") node.set_name(type.c_str());
    if (is(node, "layer") && !node.child("object").empty()) node.set_name("objectgroup");
  }
}

// Files from before Tiled 1.0 do not say what they are.
const char* root_name(const json::value& root) {
  if (member(root, "layers").is_array() && member(root, "tilewidth").is_number()) return "map";
  if (member(root, "tilewidth").is_number()) return "tileset";
  return member(root, "object").is_object() ? "template" : nullptr;
}

}  // namespace

void parse_json(std::string_view text, Document& document) {
  json::parse_options options;
  options.max_depth = std::size_t{2} * nesting_max;  // A list and an object for each element.
  options.allow_invalid_utf8 = true;                 // Left to make_valid.
  json::basic_parser<Builder> parser(options);
  json::error_code error;
  const std::size_t read = parser.write_some(false, text.data(), text.size(), error);
  if (error == json::error::too_deep)
    throw Fault("It is nested more than {} deep, which is the limit. Flatten its groups.", nesting_max);
  if (error || read < text.size()) {
    throw Fault("It is truncated or damaged at line {} ({}). Save it again from Tiled.",
                std::ranges::count(text.substr(0, read), '\n') + 1,
                error ? error.message() : "text after the end");
  }
  const json::value root = parser.handler().release();
  if (const char* name = root_name(root)) fill(document.append_child(name), root);
}

}  // namespace cotile::tiled
