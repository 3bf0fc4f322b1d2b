#include "server/history/queries/object_search.hpp"

#include <algorithm>

#include "common/formats/core/paths.hpp"
#include "common/wire/convert.hpp"

namespace cotile {

v1::ObjectList find_objects(const HistoryReader& history, std::string_view text, std::size_t count_max) {
  const Outline outline = history.outline().map().outline;
  const std::string wanted = folded_path(text);
  const auto matches = [&](const std::string& own) {
    return folded_path(own).find(wanted) != std::string::npos;
  };
  std::set<SpriteId> sprites;
  for (const Sprite& sprite : outline.sprites) {
    if (matches(sprite.name)) sprites.insert(sprite.id);
  }
  std::vector<Object> objects = history.objects_where([&](const Object& object) {
    return outline.find(object.layer) != nullptr &&
           (sprites.contains(object.sprite) || matches(object.name) || matches(object.class_name));
  });
  std::ranges::sort(objects, {}, &Object::id);

  v1::ObjectList list;
  list.set_more(objects.size() > count_max);
  if (list.more()) objects.resize(count_max);
  for (const Object& object : objects) *list.add_objects() = to_message(object);
  return list;
}

}  // namespace cotile
