#include "server/folder/reading/lineage.hpp"

#include <algorithm>

#include "common/merge/comparison.hpp"
#include "common/merge/fields.hpp"
#include "common/merge/merge.hpp"
#include "server/folder/reading/id_clashes.hpp"

namespace cotile::folder {
namespace {

std::uint64_t distance(const Map& one, const Map& other) {
  const v1::Difference difference = compare(one, other);
  std::uint64_t count = difference.corners() + difference.cells();
  for (const v1::Difference::Item& item : difference.items())
    count += static_cast<std::uint64_t>(std::max(item.fields_size(), 1));
  return count;
}

// Too unlike for one to be an edit of the other.
bool are_strangers(const Object& one, const Object& other) {
  const bool is_same_thing = one.name == other.name && one.class_name == other.class_name &&
                             one.tile == other.tile && one.sprite == other.sprite;
  return one.shape != other.shape || (!is_same_thing && (one.x != other.x || one.y != other.y));
}

}  // namespace

bool overlooks_changes(const Map& saved, const Map& before, const Map& after) {
  std::uint64_t missed = 0;
  std::uint64_t shared = 0;
  Map rest = after;
  // Both sides give their new objects the same ids, so these are compared by their likeness.
  for (const ObjectId id : differing_objects(before, after)) {
    const Object* own = shown_object(saved, id);
    if (own == nullptr || shown_object(before, id) != nullptr) continue;
    ++(are_strangers(*own, *shown_object(after, id)) ? missed : shared);
    rest.scenery.replace(id, nullptr);
  }
  const auto changes_taken = [&](Side winner) {
    Conflicts conflicts(winner);
    return distance(saved, merged(before, rest, saved, conflicts));
  };
  return shared == 0 && changes_taken(Side::theirs) >= distance(before, rest) &&
         missed + changes_taken(Side::ours) > 0;
}

bool has_removed_new_objects(tiled::TextNode saved, tiled::TextNode before) {
  const std::int64_t first_new = next_object_id(before);
  const auto is_new = [&](const tiled::TextNode* object) { return object->number_of("id") >= first_new; };
  return next_object_id(saved) > first_new && std::ranges::none_of(objects_of(saved), is_new);
}

std::string obstacle_to_merging(tiled::TextNode local, tiled::TextNode base) {
  const bool is_resized = local.number_of("width") != base.number_of("width") ||
                          local.number_of("height") != base.number_of("height");
  if (is_resized && !is_infinite(local))
    return "the file has been resized, which may have moved all that is in it";
  const auto count_without_id = [](tiled::TextNode& map) {
    return std::ranges::count(objects_of(map), 0,
                              [](const tiled::TextNode* object) { return object->number_of("id"); });
  };
  if (count_without_id(local) > 0 && count_without_id(local) != count_without_id(base))
    return "objects have come or gone in a file that gives them no ids";
  return "";
}

}  // namespace cotile::folder
