#include "common/formats/tiled/text/text_tree.hpp"

#include <algorithm>

#include <boost/json.hpp>
#include <unicode/unistr.h>

#include "common/base/text.hpp"
#include "common/formats/tiled/document/json_value.hpp"
#include "common/formats/tiled/document/tree.hpp"

namespace cotile::tiled {
namespace {

const char* encoding_of(std::string_view bytes) {
  constexpr std::size_t declaration_bytes_max = 128;
  switch (Document().load_buffer(bytes.data(), std::min(bytes.size(), declaration_bytes_max)).encoding) {
    case pugi::encoding_utf16_le:
      return "UTF-16LE";
    case pugi::encoding_utf16_be:
      return "UTF-16BE";
    case pugi::encoding_latin1:
      return "ISO-8859-1";
    default:
      return nullptr;
  }
}

std::string encoded(std::string_view text, const char* encoding) {
  std::string escaped;
  while (!text.empty()) {
    const Character next = take_character(text);
    const bool fits = next.code <= 0xFF || std::string_view(encoding).starts_with("UTF");
    escaped += fits ? std::string(next.bytes) : fmt::format("&#{};", std::uint32_t{next.code});
  }
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(escaped);
  std::string bytes(static_cast<std::size_t>(wide.extract(0, wide.length(), nullptr, 0, encoding)), '\0');
  wide.extract(0, wide.length(), bytes.data(), static_cast<std::uint32_t>(bytes.size()), encoding);
  return bytes;
}

void print_node(std::string& out, const TextNode& node) {
  out += node.lead;
  out += node.open;
  for (const TextNode& child : node.children) {
    if (child.kind == TextNode::Kind::attribute) print_node(out, child);
  }
  out += node.head_end;
  out += node.value;
  for (const TextNode& child : node.children) {
    if (child.kind != TextNode::Kind::attribute) print_node(out, child);
  }
  out += node.close;
}

std::string without_space(std::string text) {
  std::erase_if(
      text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; });
  return text;
}

void add_layers(std::vector<TextNode*>& layers, TextNode& parent) {
  TextNode* list = parent.is_json() ? parent.find("layers") : &parent;
  if (list == nullptr) return;
  for (TextNode& child : list->children) {
    const bool is_layer = child.name == "layer" || child.name == "objectgroup" ||
                          child.name == "imagelayer" || child.name == "group";
    if (child.is_leaf() || !(is_layer || child.is_json())) continue;
    layers.push_back(&child);
    add_layers(layers, child);
  }
}

}  // namespace

const TextNode* TextNode::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &TextNode::name);
  return found == children.end() ? nullptr : &*found;
}

TextNode* TextNode::find(std::string_view child) {
  const auto found = std::ranges::find(children, child, &TextNode::name);
  return found == children.end() ? nullptr : &*found;
}

std::string TextNode::text() const {
  if (is_json() && !value.starts_with('"')) return value;
  if (is_json()) {
    return value.find('\\') == std::string::npos ? value.substr(1, value.size() - 2)
                                                 : std::string(json_value_of(value).as_string());
  }
  if (value.find_first_of("&\r") == std::string::npos) return value;
  Document document;
  parse_xml(fmt::format("<a>{}</a>", value), document);
  return document.first_child().child_value();
}

std::string TextNode::text_of(std::string_view child) const {
  const TextNode* found = find(child);
  return found != nullptr && found->is_leaf() ? found->text() : "";
}

std::int64_t TextNode::number_of(std::string_view child) const {
  return static_cast<std::int64_t>(std::clamp(parsed<double>(text_of(child)).value_or(0), -1e15, 1e15));
}

void TextNode::set_text(std::string_view text) {
  value.clear();
  if (is_json()) {
    value = boost::json::serialize(boost::json::string_view(text.data(), text.size()));
    return;
  }
  for (const char letter : text)
    value += std::string_view("&<\"'").find(letter) == std::string_view::npos
                 ? std::string(1, letter)
                 : fmt::format("&#{};", int{letter});
}

void TextNode::set_number(std::string_view child, std::int64_t number) {
  if (TextNode* present = find(child)) {
    present->value = std::to_string(number);
    return;
  }
  TextNode added{.kind = Kind::attribute,
                 .name = std::string(child),
                 .lead = " ",
                 .open = fmt::format("{}=\"", child),
                 .value = std::to_string(number),
                 .close = "\""};
  if (is_json()) {
    added = {.kind = Kind::scalar,
             .name = added.name,
             .open = fmt::format("\"{}\":", child),
             .value = added.value};
    if (!children.empty()) added.lead = std::exchange(children.front().lead, ',' + children.front().lead);
  }
  children.insert(children.begin(), std::move(added));
}

TextFile::TextFile(std::string_view bytes) : encoding(encoding_of(bytes)) {
  std::string decoded;
  if (encoding != nullptr)
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding).toUTF8String(decoded);
  std::string_view text = encoding != nullptr ? decoded : bytes;
  const std::size_t start = text.find_first_of("<{");
  if (start == std::string_view::npos)
    throw Fault("It is empty, or neither XML nor JSON. Save it again from Tiled.");
  const std::string before(text.substr(0, start));
  text.remove_prefix(start);
  root = text.starts_with('{') ? scan_json(text) : scan_xml(text);
  root.lead.insert(0, before);
  ending = text;
}

std::string TextFile::bytes() const {
  std::string out;
  print_node(out, root);
  out += ending;
  return encoding != nullptr ? encoded(out, encoding) : out;
}

bool says_the_same(const TextNode& one, const TextNode& other) {
  if (one.kind != other.kind || one.name != other.name || one.children.size() != other.children.size())
    return false;
  if (one.is_leaf()) {
    if (one.value == other.value) return true;
    return one.value.starts_with('[') && one.is_json()
               ? without_space(one.value) == without_space(other.value)
               : one.text() == other.text();
  }
  for (std::size_t index = 0; index < one.children.size(); ++index) {
    const TextNode& child = one.children[index];
    const bool goes_by_name = one.kind == TextNode::Kind::object || child.kind == TextNode::Kind::attribute;
    const TextNode* partner = goes_by_name ? other.find(child.name) : &other.children[index];
    if (partner == nullptr || !says_the_same(child, *partner)) return false;
  }
  return true;
}

std::vector<TextNode*> items_of(TextNode& parent, std::string_view element, std::string_view array) {
  std::vector<TextNode*> items;
  TextNode* list = parent.is_json() ? parent.find(array) : &parent;
  if (list == nullptr) return items;
  for (TextNode& child : list->children) {
    if (!child.is_leaf() && (child.is_json() || child.name == element)) items.push_back(&child);
  }
  return items;
}

std::vector<TextNode*> layers_of(TextNode& map) {
  std::vector<TextNode*> layers;
  add_layers(layers, map);
  return layers;
}

std::vector<TextNode*> objects_of(TextNode& map) {
  std::vector<TextNode*> objects;
  for (TextNode* layer : layers_of(map))
    std::ranges::copy(items_of(*layer, "object", "objects"), std::back_inserter(objects));
  return objects;
}

bool is_infinite(const TextNode& map) {
  return map.text_of("infinite") == (map.is_json() ? "true" : "1");
}

}  // namespace cotile::tiled
