#include <algorithm>

#include "common/edits/library/library.hpp"

namespace cotile {
namespace {

using stored::LibraryEntry;

bool would_lose_used_tile(const OutlineEntry& own, const OutlineEntry& shared,
                          const std::function<const Uses&()>& uses) {
  const Tileset present = tileset_in(own);
  const Tileset next = tileset_in(shared);
  const auto is_lost = [&](std::uint32_t index) {
    return present.has(index) && !index_in_same_place(next, index, present.columns);
  };
  const auto is_lost_picture = [&](const auto& picture) { return is_lost(picture.first); };
  // A grid that keeps its last tile keeps all the others.
  if (!is_lost(present.count - 1) && std::ranges::none_of(present.pictures, is_lost_picture) &&
      present.image.empty() == next.image.empty()) {
    return false;
  }
  return std::ranges::any_of(uses().tiles, [&](Tile tile) {
    const std::optional<std::uint32_t> index = index_of(present, tile);
    return index && is_lost(*index);
  });
}

bool would_leave_used_grid(const OutlineEntry& own, const OutlineEntry& shared,
                           const std::function<const Uses&()>& uses) {
  const auto is_on_cells = [](const OutlineEntry& entry) {
    return entry.sheet().kind() != v1::Sheet::CORNER;
  };
  return is_on_cells(own) != is_on_cells(shared) && uses().includes(LibraryEntry::TERRAIN, own);
}

std::set<std::uint32_t> terrains_of_sets(const OutlineEntry& tileset) {
  std::set<std::uint32_t> ids;
  for (const v1::CornerSet& set : tileset.corner_sets())
    ids.insert(set.terrains().begin(), set.terrains().end());
  return ids;
}

}  // namespace

Library keep_misfits_apart(OutlineDraft& draft, Library news, const std::function<const Uses&()>& uses) {
  const auto misfits = [&](const OutlineEntry& own, const auto& rule) {
    const auto shared = news.find(own.link());
    return shared != news.end() && shared->second.entry().exists() && rule(own, shared->second.entry(), uses);
  };
  std::set<std::pair<ArtKind, std::uint32_t>> apart;
  for (const OutlineEntry* own : stacked(draft.record().terrains())) {
    if (misfits(*own, would_leave_used_grid)) apart.emplace(LibraryEntry::TERRAIN, own->id());
  }
  // A tileset and the terrains of its corner sets go together.
  for (const OutlineEntry* own : stacked(draft.record().tilesets())) {
    const std::set<std::uint32_t> terrains = terrains_of_sets(*own);
    const auto is_apart = [&](std::uint32_t id) { return apart.contains({LibraryEntry::TERRAIN, id}); };
    if (std::ranges::none_of(terrains, is_apart) && !misfits(*own, would_lose_used_tile)) continue;
    apart.emplace(LibraryEntry::TILESET, own->id());
    for (const std::uint32_t id : terrains) apart.emplace(LibraryEntry::TERRAIN, id);
  }
  if (apart.empty()) return news;

  const stored::OutlineRecord before = draft.record();
  for (const auto& [kind, id] : apart) {
    const OutlineEntry* own = entry_with_id(entries_of(before, kind), id);
    if (own == nullptr || !own->exists()) continue;
    news.try_emplace(own->link(), shared_form(before, kind, *own));
    OutlineEntry entry;
    entry.set_id(id);
    entry.set_link(draft.new_link(kind, id));
    entry.set_name(draft.unused_name(kind, own->name()));
    draft.write(kind, entry);
  }
  return news;
}

}  // namespace cotile
