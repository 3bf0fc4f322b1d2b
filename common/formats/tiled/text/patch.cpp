#include "common/formats/tiled/text/patch.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/base/list_order.hpp"
#include "common/base/text.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/formats/tiled/objects.hpp"

namespace cotile::tiled {
namespace {

// What tells an element, or an item of an array, from the others of its kind. It is empty if only its
// position does.
std::string identity_of(const TextNode& item, std::string_view role) {
  const auto is_role = [&](auto... roles) { return ((role == roles) || ...); };
  if (is_role("property", "properties", "members", "propertyTypes")) return item.text_of("name");
  if (is_role("tileset", "tilesets")) return item.text_of(item.find("source") != nullptr ? "source" : "name");
  if (is_role("wangtile", "wangtiles")) return item.text_of("tileid");
  if (is_role("chunk", "chunks")) return item.text_of("x") + ',' + item.text_of("y");
  return item.text_of(is_role("maps") ? "fileName" : "id");
}

// A node's children by keys that are the same in every version of the file.
struct Keyed {
  Keyed(const TextNode& parent, std::string_view parent_role) {
    std::map<std::string, int> seen;
    for (const TextNode& child : parent.children) {
      std::string key = child.name.empty() && child.is_json() ? parent.name : child.name;
      // Only Tiled 1.9 wrote "class" for "type".
      if (key == "class" &&
          (parent_role.starts_with("object") || parent_role == "tile" || parent_role == "tiles") &&
          parent_role != "objectgroup")
        key = "type";
      if (!child.is_leaf() && parent.kind != TextNode::Kind::object) key += ' ' + identity_of(child, key);
      if (const int count = ++seen[key]; count > 1) key += fmt::format(" ({})", count);
      nodes[keys.emplace_back(std::move(key))] = &child;
    }
  }
  [[nodiscard]] const TextNode* find(const std::string& key) const {
    const auto found = nodes.find(key);
    return found == nodes.end() ? nullptr : found->second;
  }

  std::vector<std::string> keys;
  std::map<std::string, const TextNode*> nodes;
};

bool loses_anything(const TextNode& before, const TextNode& after) {
  const Keyed later(after, "");
  return std::ranges::any_of(Keyed(before, "").nodes, [&](const auto& child) {
    return later.find(child.first) == nullptr || loses_anything(*child.second, *later.find(child.first));
  });
}

std::string indentation_in(std::string_view lead, const std::string& otherwise) {
  const std::size_t line = lead.rfind('\n');
  return line == std::string_view::npos
             ? otherwise
             : std::string(lead.substr(line + 1, lead.find_first_not_of(" \t", line + 1) - line - 1));
}

// The cells of a layer with only those numbers replaced that have changed. Nothing if the counts differ.
std::optional<std::string> with_changed_numbers(std::string_view cells, std::string_view before,
                                                std::string_view after) {
  const auto take_number = [](std::string_view& text, std::string* skipped) {
    const std::size_t start = std::min(text.find_first_not_of(" \t\r\n,[]"), text.size());
    const std::string_view number = text.substr(start, text.find_first_of(" \t\r\n,]", start) - start);
    if (skipped != nullptr) *skipped += text.substr(0, start);
    text.remove_prefix(start + number.size());
    return number;
  };
  std::string patched;
  while (true) {
    const std::string_view own = take_number(cells, &patched);
    const std::string_view earlier = take_number(before, nullptr);
    const std::string_view later = take_number(after, nullptr);
    if (own.empty() != later.empty() || earlier.empty() != later.empty()) return std::nullopt;
    if (own.empty()) return patched;
    patched += earlier == later ? own : later;
  }
}

class Patcher {
 public:
  Patcher(const TextFile& file, const TakesChange& takes_change) : takes_change_(takes_change) {
    const std::string& last_line = file.root.close;
    line_end_ = (file.root.lead + last_line + file.ending).find("\r\n") != std::string::npos ? "\r\n" : "\n";
    is_one_line_ =
        last_line.find('\n') == std::string::npos && file.root.head_end.find('/') == std::string::npos;
    for (const TextNode& child : file.root.children) step_ = indentation_in(child.lead, step_);
  }

  // Where a node is.
  struct Place {
    std::string role;  // Its name, or that of the array that it is in.
    std::string indentation;
    std::string words;
  };

  void patch(TextNode& target, const TextNode& before, const TextNode& after, const Place& place) const {
    if (says_the_same(before, after) || says_the_same(target, after)) return;
    // An object that leaves a value out gets its template's, so it has to do without the template.
    const bool leaves_template =
        !takes_change_ && target.find("template") != nullptr && loses_anything(before, after);
    if (!target.is_leaf() && target.kind == after.kind && !leaves_template)
      return patch_children(target, before, after, place);
    if (!may_change(&target, &before, place)) return;
    if (target.is_leaf() && after.is_leaf()) {
      target.value = patched_value(target, before, after, place);
    } else {
      target = restyled(after, target.lead, place.indentation);
    }
  }

 private:
  // Either may be null, for a node that is not there.
  bool may_change(const TextNode* target, const TextNode* before, const Place& place) const {
    const bool is_unchanged =
        target != nullptr && before != nullptr ? says_the_same(*target, *before) : target == before;
    return !takes_change_ || is_unchanged || takes_change_(place.words);
  }

  [[nodiscard]] std::string with_line_ends(std::string_view text) const {
    std::string converted;
    for (const char letter : text) {
      if (letter == '\n') converted += line_end_;
      if (letter != '\n' && letter != '\r') converted += letter;
    }
    return converted;
  }

  [[nodiscard]] std::string patched_value(const TextNode& target, const TextNode& before,
                                          const TextNode& after, const Place& place) const {
    if (place.role == "data" || place.role == "chunk") {
      if (auto cells = with_changed_numbers(target.value, before.value, after.value))
        return *std::move(cells);
    }
    std::string value = with_line_ends(after.value);
    if (target.close != "'") return value;
    for (std::size_t at = value.find('\''); at != std::string::npos; at = value.find('\'', at))
      value.replace(at, 1, "&apos;");
    return value;
  }

  [[nodiscard]] std::string new_line(const std::string& indentation) const {
    return is_one_line_ ? "" : line_end_ + indentation;
  }

  [[nodiscard]] TextNode restyled(TextNode node, std::string lead, const std::string& indentation) const {
    node.lead = std::move(lead);
    node.value = with_line_ends(node.value);
    if (node.head_end == " />") node.head_end = "/>";
    if (const std::size_t tag = node.close.find_first_not_of(" \t\r\n"); node.close.find('\n') < tag)
      node.close = new_line(indentation) + node.close.substr(tag);
    const std::string inner = indentation + step_;
    for (TextNode& child : node.children) {
      std::string own = child.lead;
      if (own.find('\n') != std::string::npos) {
        own = child.is_json() && own.find(',') != std::string::npos ? "," : "";
        own += new_line(inner);
      }
      child = restyled(std::move(child), std::move(own), inner);
    }
    return node;
  }

  [[nodiscard]] TextNode newcomer(const TextNode& node, const TextNode& parent, const Place& place) const {
    if (node.kind == TextNode::Kind::attribute || node.kind == TextNode::Kind::text)
      return restyled(node, node.lead, "");
    std::string indentation = place.indentation + step_;
    bool starts_line = parent.close.find('\n') != std::string::npos || !parent.is_json();
    for (const TextNode& sibling : parent.children) {
      if (sibling.kind == TextNode::Kind::attribute) continue;
      indentation = indentation_in(sibling.lead, indentation);
      starts_line = sibling.lead.find('\n') != std::string::npos;
    }
    return restyled(node, starts_line ? new_line(indentation) : " ", indentation);
  }

  // The child as it is to be, or nothing if it goes.
  [[nodiscard]] std::optional<TextNode> patched_child(std::optional<TextNode> own, const TextNode* before,
                                                      const TextNode* after, const TextNode& parent,
                                                      const Place& outer, const Place& place) const {
    if (after == nullptr) {
      const bool goes = own && before != nullptr && may_change(&*own, before, place);
      return goes ? std::nullopt : std::move(own);
    }
    if (own) {
      const TextNode blank{.kind = after->kind, .name = after->name};
      patch(*own, before != nullptr ? *before : blank, *after, place);
      return own;
    }
    // A map need not list a tileset that only its templates use, until its own cells may use it too.
    const bool is_needed =
        !takes_change_ && place.role.starts_with("tileset") && after->find("firstgid") != nullptr;
    const bool has_changed = before == nullptr || !says_the_same(*before, *after);
    if (is_needed || (has_changed && may_change(nullptr, before, place)))
      return newcomer(*after, parent, outer);
    return std::nullopt;
  }

  void patch_children(TextNode& target, const TextNode& before, const TextNode& after,
                      const Place& place) const {
    const Keyed own(target, place.role);
    const Keyed earlier(before, place.role);
    const Keyed later(after, place.role);
    std::vector<TextNode> children;
    for (const std::string& key : merged_order(own, earlier, later, target.kind)) {
      const TextNode* any = own.find(key) != nullptr ? own.find(key) : later.find(key);
      const Place inner{.role = !any->name.empty() ? any->name : place.role,
                        .indentation = indentation_in(any->lead, place.indentation),
                        .words = (place.words.empty() ? "" : place.words + ", ") + std::string(trimmed(key))};
      std::optional<TextNode> child = own.find(key) != nullptr ? std::optional(*any) : std::nullopt;
      child = patched_child(std::move(child), earlier.find(key), later.find(key), target, place, inner);
      if (child) children.push_back(*std::move(child));
    }
    target.children = std::move(children);
    tidy(target, place);
  }

  static std::vector<std::string> merged_order(const Keyed& own, const Keyed& earlier, const Keyed& later,
                                               TextNode::Kind kind) {
    const bool follows_later = kind != TextNode::Kind::object && is_reordered(earlier.keys, later.keys);
    return follows_later ? interleaved(later.keys, own.keys) : interleaved(own.keys, later.keys);
  }

  // Mends the commas and tags round children that have come or gone.
  void tidy(TextNode& node, const Place& place) const {
    if (node.is_json()) {
      for (TextNode& child : node.children) {
        const bool needs_comma = &child != &node.children.front();
        if (!needs_comma) std::erase(child.lead, ',');
        if (needs_comma && child.lead.find(',') == std::string::npos) child.lead.insert(0, ",");
      }
      return;
    }
    // A property's value is either an attribute or the text inside it.
    if (node.name == "property" && node.find("value") != nullptr)
      std::erase_if(node.children, [](const TextNode& child) { return child.kind == TextNode::Kind::text; });
    const auto content = std::ranges::find_if(
        node.children, [](const TextNode& child) { return child.kind != TextNode::Kind::attribute; });
    if (content == node.children.end() && !node.close.empty()) {
      node.head_end = "/>";
      node.close.clear();
    } else if (content != node.children.end() && node.close.empty()) {
      node.head_end = ">";
      node.close = fmt::format("{}</{}>", content->is_leaf() ? "" : new_line(place.indentation), node.name);
    }
  }

  const TakesChange& takes_change_;
  std::string line_end_;
  std::string step_ = " ";
  bool is_one_line_ = false;
};

void give_ids(const std::vector<TextNode*>& nodes, bool counts_from_highest) {
  std::set<std::int64_t> taken;
  std::vector<TextNode*> unnumbered;
  for (TextNode* node : nodes) {
    const std::int64_t id = node->number_of("id");
    if (id < 1 || id > id_max || !taken.insert(id).second) unnumbered.push_back(node);
  }
  std::int64_t id = counts_from_highest && !taken.empty() ? *taken.rbegin() : 1;
  for (TextNode* node : unnumbered) {
    while (!taken.insert(id).second) ++id;
    const bool is_implied = node->find("id") == nullptr;
    node->set_number("id", id);
    node->find("id")->is_implied = is_implied;
  }
}

void erase_implied(TextNode& node) {
  const bool was_first = !node.children.empty() && node.children.front().is_implied;
  const std::string lead = was_first ? node.children.front().lead : "";
  std::erase_if(node.children, std::mem_fn(&TextNode::is_implied));
  if (was_first && node.is_json() && !node.children.empty()) node.children.front().lead = lead;
  for (TextNode& child : node.children) erase_implied(child);
}

}  // namespace

void patch(const TextFile& file, TextNode& target, const TextNode& before, const TextNode& after,
           const TakesChange& takes_change) {
  Patcher(file, takes_change)
      .patch(target, before, after, {.role = target.name, .indentation = indentation_in(target.lead, "")});
}

void add_missing_ids(TextNode& root) {
  give_ids(layers_of(root), /*counts_from_highest=*/false);
  give_ids(objects_of(root), /*counts_from_highest=*/true);

  for (TextNode* tileset : items_of(root, "tileset", "tilesets")) add_missing_ids(*tileset);
  for (TextNode* tile : items_of(root, "tile", "tiles")) {
    if (TextNode* group = tile->find("objectgroup"))
      give_ids(items_of(*group, "object", "objects"), /*counts_from_highest=*/true);
  }
}

void drop_needless_ids(TextNode& root) {
  TextNode bare = root;
  erase_implied(bare);
  TextNode numbered = bare;
  add_missing_ids(numbered);
  if (says_the_same(numbered, root)) root = std::move(bare);
}

}  // namespace cotile::tiled
