#include "server/folder/reading/lineage.hpp"

#include <algorithm>

#include "common/merge/comparison.hpp"
#include "common/merge/fields.hpp"
#include "common/merge/merge.hpp"

namespace cotile::folder {
namespace {

std::uint64_t distance(const Map& one, const Map& other) {
  const v1::Difference difference = compare(one, other);
  std::uint64_t count = difference.corners() + difference.cells();
  for (const v1::Difference::Item& item : difference.items())
    count += static_cast<std::uint64_t>(std::max(item.fields_size(), 1));
  return count;
}

// Whether `own` is surely the object that a pull added, and not another that was given the same id.
bool is_recognisable(const Object& own, const Object& added, const Map& before) {
  const auto has_its_name = [&](const auto& other) { return other.second->name == added.name; };
  const bool has_new_name = !added.name.empty() && own.name == added.name &&
                            std::ranges::none_of(before.scenery.objects(), has_its_name);
  return own.shape == added.shape && (has_new_name || (own.x == added.x && own.y == added.y));
}

}  // namespace

bool overlooks_changes(const Map& saved, const Map& before, const Map& after, bool has_counted_new_objects) {
  std::uint64_t missed = 0;
  std::uint64_t kept = 0;
  Map rest = after;
  for (const ObjectId id : differing_objects(before, after)) {
    if (shown_object(before, id) != nullptr) continue;
    if (const Object* own = shown_object(saved, id)) {
      ++(is_recognisable(*own, *shown_object(after, id), before) ? kept : missed);
    } else if (!has_counted_new_objects) {
      ++missed;
    }
    rest.scenery.replace(id, nullptr);
  }
  const auto changes_taken = [&](Side winner) {
    Conflicts conflicts(winner);
    return distance(saved, merged(before, rest, saved, conflicts));
  };
  missed += changes_taken(Side::ours);
  if (missed == 0) return false;
  // Two people may happen to make the same change, so a few in common prove nothing.
  return missed + changes_taken(Side::theirs) >= kept + distance(before, rest);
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
