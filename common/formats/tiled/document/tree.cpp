#include "common/formats/tiled/document/tree.hpp"

#include <algorithm>
#include <sstream>

#include "common/base/text.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

// Removes the text's first character and returns it, or U+FFFD if XML does not allow it.
Character take_xml_character(std::string_view& text) {
  const Character character = take_character(text);
  const char32_t code = character.code;
  const bool is_allowed = character.is_valid() && code != 0xFFFE && code != 0xFFFF &&
                          (code >= 0x20 || code == '\t' || code == '\n' || code == '\r');
  return is_allowed ? character : Character{"\xEF\xBF\xBD", 0xFFFD};
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text,
                             [](unsigned char byte) { return (byte >= ' ' && byte < 0x80) || byte == '\n'; });
}

// Repairs the text of a node or an attribute. Returns false if it had to.
bool make_text_valid(auto holder) {
  if (!is_plain_ascii(holder.name()))
    throw Fault("It is not a Tiled file: it has a tag that Tiled cannot write.");
  if (is_plain_ascii(holder.value())) return true;
  const std::string valid = valid_text(holder.value());
  if (valid == holder.value()) return true;
  holder.set_value(valid.c_str());
  return false;
}

bool make_tree_valid(Node node, int depth) {
  if (depth > nesting_max)
    throw Fault("It is nested more than {} deep, which is the limit. Flatten its groups.", nesting_max);
  if (std::cmp_greater(std::distance(node.attributes_begin(), node.attributes_end()), fields_max))
    throw Fault("It is not a Tiled file: an element has far more attributes than Tiled writes.");
  bool was_valid = make_text_valid(node);
  for (const pugi::xml_attribute attribute : node.attributes()) was_valid &= make_text_valid(attribute);
  for (const Node child : node) was_valid &= make_tree_valid(child, depth + 1);
  return was_valid;
}

void add_descendants(std::vector<Node>& found, Node parent, std::string_view name) {
  for (const Node child : parent) {
    if (is(child, name)) found.push_back(child);
    add_descendants(found, child, name);
  }
}

}  // namespace

std::string valid_text(std::string_view text) {
  std::string valid;
  while (!text.empty()) valid += take_xml_character(text).bytes;
  return valid;
}

std::string one_line(std::string_view text, std::size_t bytes_max) {
  std::string line;
  while (!text.empty()) {
    const Character character = take_xml_character(text);
    if (line.size() + character.bytes.size() > bytes_max) break;
    line += character.is_control() ? " " : character.bytes;
  }
  return line;
}

std::string quote(std::string_view text) {
  constexpr std::size_t quoted_bytes_max = 1'024;
  return '"' + one_line(text, quoted_bytes_max) + '"';
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size(); start += fields.back().size() + 1) {
    if (fields.size() == nodes_max)
      throw Fault("A list has more than {} entries, which is the limit.", nodes_max);
    fields.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return fields;
}

std::string Names::claim(std::string_view wanted, std::string_view fallback) {
  std::string stem = one_line(wanted, name_bytes_max);
  if (stem.starts_with('#')) stem.erase(0, stem.find_first_not_of("# "));
  if (trimmed(stem).empty()) stem = fallback;

  const auto [first, is_new] = taken_.try_emplace(stem, 1);
  if (is_new) return stem;
  std::string name;
  do {
    const std::string suffix = fmt::format(" {}", ++first->second);
    name = one_line(stem, name_bytes_max - suffix.size()) + suffix;
  } while (!taken_.try_emplace(name, 1).second);
  return name;
}

void parse_xml(std::string_view text, Document& document) {
  const auto marks = std::ranges::count_if(text, [](char byte) { return byte == '<' || byte == '='; });
  if (std::cmp_greater(marks, nodes_max)) {
    throw Fault(
        "It has more than {} tags and attributes, which is the limit. Save its layers as CSV, or split it.",
        nodes_max);
  }
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
    throw Fault("It is truncated or damaged at line {} ({}). Save it again from Tiled.",
                std::ranges::count(before, '\n') + 1, result.description());
  }
}

bool make_valid(Document& document) {
  return make_tree_valid(document, 0);
}

std::vector<Node> children(Node parent, const char* name) {
  return {parent.children(name).begin(), parent.children(name).end()};
}

std::vector<Node> descendants(Node root, std::string_view name) {
  std::vector<Node> found;
  add_descendants(found, root, name);
  return found;
}

Node child_or_new(Node parent, const char* name) {
  const Node child = parent.child(name);
  return child.empty() ? parent.append_child(name) : child;
}

std::string take_text(Node node, const char* name) {
  std::string text = node.attribute(name).value();
  node.remove_attribute(name);
  return text;
}

double take_number(Node node, const char* name, double fallback, double lowest, double highest) {
  const std::string text = take_text(node, name);
  const std::optional<double> number = text.empty() ? fallback : parsed<double>(trimmed(text));
  if (!number || *number < lowest || *number > highest) {
    throw Fault("The {} of a <{}> is {}. Give a number from {} to {}.", name, node.name(),
                text.empty() ? "missing" : quote(text), lowest, highest);
  }
  return *number;
}

std::int32_t take_integer(Node node, const char* name, std::int32_t fallback, std::int32_t lowest,
                          std::int32_t highest) {
  return static_cast<std::int32_t>(take_number(node, name, fallback, lowest, highest));
}

bool take_flag(Node node, const char* name, bool fallback) {
  const bool flag = node.attribute(name).as_bool(fallback);
  node.remove_attribute(name);
  return flag;
}

void discard(Node node, std::initializer_list<const char*> names) {
  for (const char* name : names) node.remove_attribute(name);
}

void set_text(Node node, const char* name, std::string_view text) {
  pugi::xml_attribute attribute = node.attribute(name);
  if (attribute.empty()) attribute = node.append_attribute(name);
  attribute.set_value(text.data(), text.size());
}

void set_number(Node node, const char* name, double number) {
  set_text(node, name, fmt::format("{}", number == 0 ? 0 : number));  // Never "-0".
}

std::string extras_of(Node node) {
  if (node.child("properties").first_child().empty()) node.remove_child("properties");
  if (node.first_attribute().empty() && node.first_child().empty()) return {};
  std::ostringstream text;
  node.print(text, "", pugi::format_raw);
  return std::move(text).str();
}

void add_extras(Node node, const std::string& extras) {
  if (extras.empty()) return;
  Document document;
  parse_xml(extras, document);
  make_valid(document);
  for (const pugi::xml_attribute attribute : document.document_element().attributes()) {
    if (node.attribute(attribute.name()).empty()) node.append_copy(attribute);
  }
  for (const Node child : document.document_element()) node.append_copy(child);
}

std::string value_of(Node property) {
  return property.attribute("value").as_string(property.child_value());
}

std::optional<std::string> take_tag(Node node, const char* name) {
  Node properties = node.child("properties");
  const Node property = properties.find_child([&](Node child) {
    // The exports of release 0.1 have such names as "cotile:part-of", which Godot does not accept.
    std::string spelled = child.attribute("name").value();
    std::ranges::replace_if(spelled, [](char letter) { return letter == ':' || letter == '-'; }, '_');
    return spelled == name;
  });
  if (property.empty()) return std::nullopt;
  std::string value = value_of(property);
  properties.remove_child(property);
  return value;
}

void add_tag(Node node, const char* name, std::string_view value) {
  Node properties = node.child("properties");
  if (properties.empty()) properties = node.prepend_child("properties");
  const Node property = properties.append_child("property");
  set_text(property, "name", name);
  if (value.find('\n') == std::string_view::npos) {
    set_text(property, "value", value);
  } else {
    property.text().set(value.data(), value.size());
  }
}

}  // namespace cotile::tiled
