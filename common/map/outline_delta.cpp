#include "common/map/outline_delta.hpp"

#include <algorithm>
#include <iterator>
#include <type_traits>
#include <utility>

namespace cotile {
namespace {

void for_each_list(const auto& visit) {
  visit("layers", &Outline::layers);
  visit("terrains", &Outline::terrains);
  visit("sprites", &Outline::sprites);
  visit("locks", &Outline::locks);
  visit("tilesets", &Outline::tilesets);
  visit("corner_sets", &Outline::corner_sets);
  visit("types", &Outline::types);
  visit("prefabs", &Outline::prefabs);
}

Outline without_lists(const Outline& outline) {
  return {.bounds = outline.bounds,
          .tile = outline.tile,
          .isometric_origin = outline.isometric_origin,
          .extras = outline.extras,
          .data = outline.data,
          .project = outline.project,
          .stagger = outline.stagger};
}

template <typename Entry>
OutlineDelta::Kept common_ends(const std::vector<Entry>& before, const std::vector<Entry>& after,
                               const auto& same) {
  const auto [old_begin, new_begin] = std::ranges::mismatch(before, after, same);
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_begin),
                                                after.rbegin(), std::reverse_iterator(new_begin), same);
  return {static_cast<std::size_t>(old_begin - before.begin()),
          static_cast<std::size_t>(old_end - before.rbegin())};
}

auto middle_of(auto& list, OutlineDelta::Kept kept) {
  return std::pair(list.begin() + static_cast<std::ptrdiff_t>(kept.first),
                   list.end() - static_cast<std::ptrdiff_t>(kept.last));
}

}  // namespace

std::optional<OutlineDelta> delta_between(const Outline& before, const Outline& after,
                                          const std::optional<std::set<SpriteId>>& changed_sprites) {
  const auto same = [&]<typename Entry>(const Entry& a, const Entry& b) {
    if constexpr (std::is_same_v<Entry, Sprite>) {
      if (changed_sprites && !changed_sprites->contains(a.id)) return a.id == b.id;
    }
    return a == b;
  };
  OutlineDelta delta{.outline = without_lists(after)};
  bool differs = without_lists(before) != delta.outline;
  for_each_list([&](const char* name, auto list) {
    const OutlineDelta::Kept kept = common_ends(before.*list, after.*list, same);
    const auto [begin, end] = middle_of(after.*list, kept);
    (delta.outline.*list).assign(begin, end);
    if (kept.first + kept.last > 0) delta.kept[name] = kept;
    differs = differs || begin != end || (before.*list).size() != (after.*list).size();
  });
  return differs ? std::optional(std::move(delta)) : std::nullopt;
}

bool apply_delta(OutlineDelta delta, Outline& outline) {
  bool fits = true;
  for_each_list([&](const char* name, auto list) {
    const auto [first, last] = delta.kept[name];
    fits = fits && first <= (outline.*list).size() && last <= (outline.*list).size() - first;
  });
  if (!fits) return false;

  for_each_list([&](const char* name, auto list) {
    auto& entries = outline.*list;
    auto& sent = delta.outline.*list;
    const auto [begin, end] = middle_of(entries, delta.kept[name]);
    entries.insert(entries.erase(begin, end), std::move_iterator(sent.begin()),
                   std::move_iterator(sent.end()));
    sent = std::move(entries);
  });
  outline = std::move(delta.outline);
  return true;
}

}  // namespace cotile
