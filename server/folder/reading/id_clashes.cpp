#include "server/folder/reading/id_clashes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/formats/tiled/objects.hpp"
#include "common/formats/tiled/text/patch.hpp"

namespace cotile::folder {
namespace {

using tiled::TextNode;
using Nodes = std::vector<TextNode*>;

std::int64_t next_id(const TextNode& map, const char* counter, const Nodes& nodes) {
  std::int64_t next = std::clamp<std::int64_t>(map.number_of(counter), 1, tiled::id_max);
  for (const TextNode* node : nodes) next = std::max(next, node->number_of("id") + 1);
  return next;
}

bool is_same_object(TextNode one, const TextNode& other) {
  one.set_number("id", other.number_of("id"));
  return says_the_same(one, other);
}

bool is_same_layer(const TextNode& one, const TextNode& other) {
  return one.name == other.name && one.text_of("type") == other.text_of("type") &&
         one.text_of("name") == other.text_of("name");
}

// Returns the new id for each that it changes.
std::map<std::int64_t, std::int64_t> renumber(TextNode& local, TextNode& base, TextNode& server,
                                              const char* counter, Nodes (*nodes_of)(TextNode&),
                                              const auto& is_same) {
  const Nodes in_file = nodes_of(local);
  const std::int64_t first_new = next_id(base, counter, nodes_of(base));
  const std::int64_t next_on_server = next_id(server, counter, nodes_of(server));
  std::int64_t next = std::max(next_on_server, next_id(local, counter, in_file));
  Nodes new_on_server = nodes_of(server);
  std::erase_if(new_on_server, [&](const TextNode* node) { return node->number_of("id") < first_new; });

  std::map<std::int64_t, std::int64_t> ids;
  for (TextNode* node : in_file) {
    const std::int64_t id = node->number_of("id");
    if (id < first_new || id >= next_on_server) continue;
    const auto twin =
        std::ranges::find_if(new_on_server, [&](const TextNode* other) { return is_same(*node, *other); });
    const std::int64_t free = twin != new_on_server.end() ? (*twin)->number_of("id") : next++;
    if (twin != new_on_server.end()) new_on_server.erase(twin);
    if (free != id) node->set_number("id", ids[id] = free);
  }
  if (!ids.empty()) local.set_number(counter, next);
  return ids;
}

void follow_references(TextNode& node, const std::map<std::int64_t, std::int64_t>& ids) {
  const auto moved = node.text_of("type") == "object" ? ids.find(node.number_of("value")) : ids.end();
  if (moved != ids.end()) node.set_number("value", moved->second);
  for (TextNode& child : node.children) follow_references(child, ids);
}

}  // namespace

bool resolve_id_clashes(TextNode& local, TextNode& base, TextNode& server) {
  for (TextNode* map : {&local, &base, &server}) tiled::add_missing_ids(*map);
  const auto objects = renumber(local, base, server, "nextobjectid", tiled::objects_of, is_same_object);
  if (!objects.empty()) follow_references(local, objects);
  return !renumber(local, base, server, "nextlayerid", tiled::layers_of, is_same_layer).empty() ||
         !objects.empty();
}

std::uint32_t next_layer_id(TextNode& map) {
  tiled::add_missing_ids(map);
  return static_cast<std::uint32_t>(next_id(map, "nextlayerid", layers_of(map)));
}

std::uint32_t next_object_id(TextNode& map) {
  tiled::add_missing_ids(map);
  return static_cast<std::uint32_t>(next_id(map, "nextobjectid", objects_of(map)));
}

}  // namespace cotile::folder
