#include "common/merge/fields.hpp"

#include <fmt/core.h>

#include "common/edits/edits.hpp"
#include "common/map/projection.hpp"

namespace cotile {

Property property_in(const CustomData& data, const std::string& key) {
  const auto found = data.properties.find(key);
  return found == data.properties.end() ? Property() : std::pair(found->second, data.type_of(key));
}

std::set<std::string> differing_keys(const CustomData& one, const CustomData& other) {
  const DataChange change = difference(one, other);
  std::set<std::string> keys(change.remove_properties.begin(), change.remove_properties.end());
  for (const auto& [key, value] : change.set_properties) keys.insert(key);
  return keys;
}

Tile current_number(const Outline& outline, Tile tile) {
  const Tile current = tile == derived_tile || tile == no_tile ? tile : renumbered(outline.tilesets, tile);
  return current == no_tile ? tile : current;
}

Object with_current_tile(const Outline& outline, Object object) {
  object.tile = current_number(outline, object.tile);
  return object;
}

const Object* shown_object(const Map& map, ObjectId id) {
  const Object* object = map.scenery.find(id).get();
  return object != nullptr && map.outline.find(object->layer) != nullptr ? object : nullptr;
}

std::vector<ObjectId> differing_objects(const Map& one, const Map& other) {
  std::set<ObjectId> ids;
  for (const Map* map : {&one, &other}) {
    for (const auto& [id, object] : map->scenery.objects()) {
      const Object* first = shown_object(one, id);
      const Object* second = shown_object(other, id);
      if (first == second || (first != nullptr && second != nullptr && *first == *second)) continue;
      if (first == nullptr || second == nullptr ||
          with_current_tile(other.outline, *first) != with_current_tile(other.outline, *second)) {
        ids.insert(id);
      }
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace cotile
