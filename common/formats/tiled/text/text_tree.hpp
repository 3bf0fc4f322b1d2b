#pragma once

// An XML or JSON file as a tree that keeps every byte, so that a change to one value changes only that value.
// The libraries that parse these formats forget how a file was spelled.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/tiled/tiled.hpp"

namespace cotile::tiled {

// It is printed as its lead, open, attributes, head_end, value, other children and close.
struct TextNode {
  enum class Kind : std::uint8_t { attribute, element, text, scalar, object, array };
  Kind kind = Kind::element;
  std::string name;      // Empty for text, and for an item of a JSON array.
  std::string lead;      // The white space, comments and comma before it.
  std::string open;      // Such as `<layer`, `name="` or `"layers": [`.
  std::string head_end;  // The end of an element's first tag.
  std::string value;     // As it is spelled. A JSON array of numbers or strings is one scalar.
  std::string close;
  std::vector<TextNode> children;
  bool is_implied = false;  // An id that the file does not spell out.

  [[nodiscard]] bool is_leaf() const {
    return kind == Kind::attribute || kind == Kind::text || kind == Kind::scalar;
  }
  [[nodiscard]] bool is_json() const { return kind >= Kind::scalar; }

  // The first child of that name, or null.
  [[nodiscard]] const TextNode* find(std::string_view child) const;
  [[nodiscard]] TextNode* find(std::string_view child);
  // A leaf's value without its quotes and escapes.
  [[nodiscard]] std::string text() const;
  // That of an attribute or a member. It is empty, or 0, if there is none.
  [[nodiscard]] std::string text_of(std::string_view child) const;
  [[nodiscard]] std::int64_t number_of(std::string_view child) const;

  void set_text(std::string_view text);
  // Adds the attribute or member if it is missing.
  void set_number(std::string_view child, std::int64_t number);
};

struct TextFile {
  // Throws Fault.
  explicit TextFile(std::string_view bytes);

  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] Syntax syntax() const { return root.is_json() ? Syntax::json : Syntax::xml; }

  TextNode root;  // Its lead is all that comes before it.
  std::string ending;
  const char* encoding = nullptr;  // Null for UTF-8.
};

// Whether they differ in nothing but white space and the order of attributes or members.
bool says_the_same(const TextNode& one, const TextNode& other);

// The children that are such elements, or the items of the JSON array with that name.
std::vector<TextNode*> items_of(TextNode& parent, std::string_view element, std::string_view array);
// In the order of the file, with those in groups.
std::vector<TextNode*> layers_of(TextNode& map);
std::vector<TextNode*> objects_of(TextNode& map);
bool is_infinite(const TextNode& map);

// In scanners.cpp. Each takes the root from the front of the text.
TextNode scan_xml(std::string_view& text);
TextNode scan_json(std::string_view& text);

}  // namespace cotile::tiled
