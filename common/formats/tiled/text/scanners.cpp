// Finds where each part of a file begins and ends. What the parts mean is checked when the file is imported.

#include <algorithm>

#include "common/base/text.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/formats/tiled/text/text_tree.hpp"

namespace cotile::tiled {
namespace {

using Kind = TextNode::Kind;

class Scanner {
 public:
  explicit Scanner(std::string_view& text) : rest_(text) {}

  TextNode element(int depth) {
    TextNode node{.kind = Kind::element, .lead = take_filler()};
    count_node(depth);
    node.open = take("<");
    node.name = take_before(" \t\r\n/>");
    node.open += node.name;
    std::string space = take_space();
    for (; !rest_.starts_with('>') && !rest_.starts_with('/'); space = take_space())
      node.children.push_back(attribute(space, depth));
    node.head_end = space + take_through(">");
    if (node.head_end.ends_with("/>")) return node;
    while (true) {
      const std::string_view before_filler = rest_;
      const std::string filler = take_filler();
      if (rest_.starts_with("</")) {
        node.close = filler + take_through(">");
        return node;
      }
      const bool is_text = !rest_.starts_with('<') || rest_.starts_with("<![CDATA[");
      rest_ = before_filler;
      node.children.push_back(is_text ? text(depth) : element(depth + 1));
    }
  }

  TextNode json_value(TextNode node, int depth) {
    count_node(depth / 2);
    const std::size_t first_item = rest_.find_first_not_of(" \t\r\n", 1);
    const bool is_list = rest_.starts_with('[') && rest_.find_first_of("{[]", first_item) == first_item;
    if (!rest_.starts_with('{') && !is_list) {
      node.kind = Kind::scalar;
      node.value = take_scalar();
      return node;
    }
    node.kind = is_list ? Kind::array : Kind::object;
    node.open += take(is_list ? "[" : "{");
    for (std::string lead = take_space();; lead = take_space()) {
      if (rest_.starts_with(is_list ? ']' : '}')) {
        node.close = lead + take(is_list ? "]" : "}");
        return node;
      }
      if (!node.children.empty()) lead += take(",");
      TextNode child{.kind = Kind::scalar, .lead = lead + take_space()};
      if (!is_list) {
        child.open = child.value = take_string();
        child.name = child.text();
        child.value.clear();
        child.open += take_through(":");
        child.open += take_space();
      }
      node.children.push_back(json_value(std::move(child), depth + 1));
    }
  }

 private:
  [[noreturn]] static void fail() { throw Fault("It is truncated or damaged. Save it again from Tiled."); }

  void count_node(int depth) {
    if (depth > nesting_max || ++nodes_ > nodes_max)
      throw Fault("It is too large, or nested too deeply. Split it.");
  }

  std::string take_bytes(std::size_t count) {
    if (count > rest_.size()) fail();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return std::string(taken);
  }
  std::string take(std::string_view expected) {
    if (!rest_.starts_with(expected)) fail();
    return take_bytes(expected.size());
  }
  std::string take_before(std::string_view letters) { return take_bytes(rest_.find_first_of(letters)); }
  std::string take_through(std::string_view end) {
    const std::string before = take_bytes(rest_.find(end));
    return before + take(end);
  }
  std::string take_space() { return take_bytes(rest_.find_first_not_of(" \t\r\n")); }

  // White space, comments and declarations.
  std::string take_filler() {
    std::string filler = take_space();
    while (rest_.starts_with("<?") || (rest_.starts_with("<!") && !rest_.starts_with("<!["))) {
      filler += take_through(rest_.starts_with("<!--") ? "-->" : ">");
      filler += take_space();
    }
    return filler;
  }

  TextNode attribute(std::string lead, int depth) {
    count_node(depth);
    TextNode node{.kind = Kind::attribute, .lead = std::move(lead), .open = take_before("\"'")};
    node.name = trimmed(std::string_view(node.open).substr(0, node.open.find('=')));
    node.open += node.close = take_bytes(1);
    node.value = take_before(node.close);
    take(node.close);
    return node;
  }

  TextNode text(int depth) {
    count_node(depth);
    TextNode node{.kind = Kind::text, .value = take_before("<")};
    while (rest_.starts_with("<!")) {
      node.value += take_through(rest_.starts_with("<![") ? "]]>" : "-->");
      node.value += take_before("<");
    }
    if (node.value.empty()) node.value = take_through("?>");
    return node;
  }

  std::string take_string() {
    std::string text = take("\"");
    while (true) {
      text += take_before("\"\\");
      if (rest_.starts_with('"')) return text + take("\"");
      text += take_bytes(2);
    }
  }

  std::string take_scalar() {
    if (rest_.starts_with('"')) return take_string();
    if (!rest_.starts_with('[')) return take_before(" \t\r\n,]}");
    std::string list = take_before("\"]");
    while (rest_.starts_with('"')) {
      list += take_string();
      list += take_before("\"]");
    }
    return list + take("]");
  }

  std::string_view& rest_;
  std::size_t nodes_ = 0;
};

}  // namespace

TextNode scan_xml(std::string_view& text) {
  return Scanner(text).element(0);
}

TextNode scan_json(std::string_view& text) {
  return Scanner(text).json_value({}, 0);
}

}  // namespace cotile::tiled
