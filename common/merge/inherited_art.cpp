#include "common/merge/inherited_art.hpp"

#include "common/edits/library/library.hpp"

namespace cotile {
namespace {

// The fork's entries that are used, new or changed.
stored::OutlineRecord entries_that_matter(const Contents& before, const Contents& fork, const Uses& uses) {
  stored::OutlineRecord record;
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& entry : entries_of(fork.outline_record(), kind)) {
      const OutlineEntry* earlier = entry_with_id(entries_of(before.outline_record(), kind), entry.id());
      if (earlier == nullptr || !are_equal(*earlier, entry) || uses.includes(kind, entry))
        *entries_of(record, kind).Add() = entry;
    }
  }
  return record;
}

// The same with all that they rely on: the terrains of a tileset's corner sets, and the types of any data.
stored::OutlineRecord needed_entries(const Contents& before, const Contents& fork) {
  Uses uses = uses_of(fork.map());
  const auto count = [&] { return uses.terrains.size() + uses.types.size(); };
  while (true) {
    const std::size_t counted = count();
    stored::OutlineRecord record = entries_that_matter(before, fork, uses);
    for (const OutlineEntry& tileset : record.tilesets()) {
      for (const CornerSet& set : corner_sets_in(tileset))
        uses.terrains.insert(set.terrains.begin(), set.terrains.end());
    }
    uses = with_library_uses(std::move(uses), outline_of(record));
    if (count() == counted) return record;
  }
}

}  // namespace

InheritedArt inherited_art(const stored::ForkBase& base, const Contents& before, const Contents& fork) {
  InheritedArt::Ids known_to_map;
  for (const stored::ForkBase::Pair& pair : base.art()) known_to_map.emplace(pair.kind(), pair.in_fork());
  const stored::OutlineRecord needed = needed_entries(before, fork);

  InheritedArt inherited;
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& entry : entries_of(before.outline_record(), kind)) {
      if (known_to_map.contains({kind, entry.id()})) continue;
      const bool is_needed = entry_with_id(entries_of(needed, kind), entry.id()) != nullptr;
      (is_needed ? inherited.needed : inherited.unneeded).emplace(kind, entry.id());
    }
  }
  return inherited;
}

}  // namespace cotile
