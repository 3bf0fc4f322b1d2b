#include "common/edits/library/library.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "common/map/core/limits.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

using stored::LibraryEntry;

const OutlineEntry* entry_with_link(const OutlineEntries& entries, Link link) {
  const auto found = std::ranges::find_if(
      entries, [&](const OutlineEntry& entry) { return entry.has_link() && entry.link() == link; });
  return found == entries.end() ? nullptr : &*found;
}

// One map may have removed a terrain just as another gave it to a tileset. A map that has it publishes it
// again, and one that never had it keeps an id free for it.
void keep_set_terrains(OutlineDraft& draft, const LibraryEntry& tileset) {
  for (const Link link : tileset.terrain_links()) {
    if (const OutlineEntry* own = entry_with_link(draft.record().terrains(), link)) {
      if (own->has_name() && !own->exists()) draft.set_exists(LibraryEntry::TERRAIN, own->id(), true);
    } else if (std::optional<OutlineEntry> awaited = draft.new_entry(LibraryEntry::TERRAIN, "");
               awaited && link != 0) {
      awaited->set_link(link);
      awaited->set_exists(false);
      awaited->clear_name();
      draft.write(LibraryEntry::TERRAIN, *std::move(awaited));
    }
  }
}

// False if the map has too few tile numbers left.
bool localise_tileset(const OutlineDraft& draft, const LibraryEntry& shared, OutlineEntry& entry) {
  const Tileset from_one = tileset_in(shared.entry());
  Tileset tileset = from_one;
  if (!draft.number_tiles(entry.id(), tileset)) return false;
  const auto terrain_for = [&](TerrainId position) {
    if (position == no_terrain || raw(position) > shared.terrain_links_size()) return no_terrain;
    const OutlineEntry* terrain =
        entry_with_link(draft.record().terrains(), shared.terrain_links(raw(position) - 1));
    return terrain != nullptr ? static_cast<TerrainId>(terrain->id()) : no_terrain;
  };
  put_tileset(entry, tileset, carried_over(corner_sets_in(shared.entry()), from_one, tileset, terrain_for));
  return true;
}

// What is written here is nobody's gesture. So only what differs is written, and the rest can still be
// undone.
void drop_unchanged(OutlineEntry& entry, const LibraryEntry& wanted, const LibraryEntry& present) {
  const OutlineEntry& after = wanted.entry();
  const OutlineEntry& before = present.entry();
  entry.clear_link();
  entry.clear_exists();
  if (after.name() == before.name()) entry.clear_name();
  if (after.order() == before.order()) entry.clear_order();
  if (are_equal(after.sheet(), before.sheet())) entry.clear_sheet();
  if (are_equal(after.type(), before.type())) entry.clear_type();
  if (after.image() == before.image() && are_equal(after.source(), before.source())) {
    entry.clear_image();
    entry.clear_source();
  }
  if (are_equal(after.tileset(), before.tileset()) &&
      std::ranges::equal(after.corner_sets(), before.corner_sets(), are_equal) &&
      std::ranges::equal(wanted.terrain_links(), present.terrain_links())) {
    entry.clear_tileset();
    entry.clear_corner_sets();
  }
}

v1::ChangeTile tile_change(Tile tile, const TileInfo& before, const TileInfo& after) {
  v1::ChangeTile change;
  change.set_tile(raw(tile));
  put_data_change(difference(before.data, after.data), *change.mutable_data());
  const v1::Tileset::Tile wanted = to_message(Tileset{.tiles = {{0, after}}}).tiles(0);
  if (before.animation != after.animation) *change.mutable_animation()->mutable_frames() = wanted.animation();
  if (before.collision != after.collision) *change.mutable_collision()->mutable_shapes() = wanted.collision();
  return change;
}

// If only a few tiles differ, it changes those. Every map's history would otherwise hold the whole tileset
// again for each collision shape that someone moves.
void change_differing_tiles(OutlineDraft& draft, std::uint32_t id, Tileset wanted) {
  constexpr std::size_t changes_max = 8;
  Tileset present = tileset_in(*entry_with_id(draft.record().tilesets(), id));
  if (present.count != wanted.count || present.columns != wanted.columns) return;
  for (const auto& [index, info] : present.tiles) wanted.tiles.try_emplace(index);
  std::erase_if(wanted.tiles, [&](const auto& tile) { return tile.second == present.tiles[tile.first]; });
  if (wanted.tiles.size() > changes_max) return;
  for (const auto& [index, info] : wanted.tiles) {
    OutlineEntry entry;
    entry.set_id(id);
    put_tile_change(entry, tile_change(Tile{present.first + index}, present.tiles[index], info), present);
    draft.write(LibraryEntry::TILESET, std::move(entry));
  }
}

bool take_on(OutlineDraft& draft, const LibraryEntry& shared) {
  const ArtKind kind = shared.kind();
  const OutlineEntries& entries = entries_of(draft.record(), kind);
  const OutlineEntry* own = entry_with_link(entries, shared.entry().link());
  std::optional<LibraryEntry> present;
  if (own != nullptr && own->exists()) present = shared_form(draft.record(), kind, *own);
  if (present && are_equal(*present, shared)) return true;
  if (present && kind == LibraryEntry::TILESET) {
    change_differing_tiles(draft, own->id(), tileset_in(shared.entry()));
    present = shared_form(draft.record(), kind, *own);
    if (are_equal(*present, shared)) return true;
  }

  OutlineEntry entry;
  if (own != nullptr) {
    entry.set_id(own->id());
  } else if (const std::optional<OutlineEntry> added = draft.new_entry(kind, "")) {
    entry = *added;
  } else {
    return false;
  }
  entry.MergeFrom(shared.entry());
  if (kind == LibraryEntry::TILESET && !localise_tileset(draft, shared, entry)) return false;
  overwrite_data(entry, entry_with_id(entries, entry.id()));
  if (present) drop_unchanged(entry, shared, *present);
  if (present) omit_unchanged_tiles(entry, tileset_in(*own));
  draft.write(kind, std::move(entry));
  return true;
}

// Two maps may each have added the name at once. Whichever map notices renames one, and publishes that. An
// entry that the library has removed gives way to the one that it has now.
void separate_equal_names(OutlineDraft& draft, ArtKind kind, const Library& news) {
  std::map<std::pair<bool, Link>, OutlineEntry> names;
  for (const OutlineEntry* own : stacked(entries_of(draft.record(), kind))) {
    const bool is_removed = news.contains(own->link()) && !news.at(own->link()).entry().exists();
    OutlineEntry& entry = names[{is_removed, own->link()}];
    entry.set_id(own->id());
    entry.set_name(own->name());
  }
  std::set<std::string> seen;
  for (auto& [rank, entry] : names) {
    if (seen.insert(entry.name()).second) continue;
    // A type is used by its name, so the map then uses the other one.
    if (kind == LibraryEntry::TYPE && rank.first) entry.set_exists(false);
    if (!entry.has_exists()) entry.set_name(draft.unused_name(kind, entry.name()));
    draft.write(kind, entry);
  }
}

std::size_t digest_of(const LibraryEntry& entry) {
  return std::hash<std::string>{}(stable_bytes(entry));
}

bool matches(const Digests& digests, const LibraryEntry& entry) {
  const auto known = digests.find(entry.entry().link());
  return known != digests.end() && known->second == digest_of(entry);
}

}  // namespace

bool are_equal(const google::protobuf::Message& one, const google::protobuf::Message& other) {
  return stable_bytes(one) == stable_bytes(other);
}

LibraryEntry shared_form(const stored::OutlineRecord& record, ArtKind kind, const OutlineEntry& own) {
  LibraryEntry shared;
  shared.set_kind(kind);
  OutlineEntry& entry = *shared.mutable_entry() = own;
  entry.clear_id();
  entry.clear_reused_revision();
  if (entry.data().ByteSizeLong() == 0) entry.clear_data();
  if (kind != LibraryEntry::TILESET) return shared;

  const std::vector<CornerSet> sets = corner_sets_in(own);
  std::map<TerrainId, TerrainId> positions;
  for (const CornerSet& set : sets) {
    for (const TerrainId id : set.terrains) {
      const OutlineEntry* terrain = entry_with_id(record.terrains(), raw(id));
      shared.add_terrain_links(terrain != nullptr ? terrain->link() : 0);
      positions[id] = static_cast<TerrainId>(shared.terrain_links_size());
    }
  }
  const Tileset tileset = tileset_in(own);
  Tileset from_one = tileset;
  from_one.first = 1;
  put_tileset(entry, from_one,
              carried_over(sets, tileset, from_one, [&](TerrainId id) { return positions[id]; }));
  entry.clear_numberings();
  return shared;
}

Library library_of(const stored::OutlineRecord& record) {
  Library library;
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& entry : entries_of(record, kind)) {
      if (entry.exists() && entry.has_link()) library[entry.link()] = shared_form(record, kind, entry);
    }
  }
  return library;
}

stored::LibraryEntry removal_of(Link link) {
  LibraryEntry removal;
  removal.mutable_entry()->set_link(link);
  return removal;
}

Digests digests_of(const Library& library) {
  Digests digests;
  for (const auto& [link, entry] : library) digests[link] = digest_of(entry);
  return digests;
}

Library changes_since(const Digests& digests, const Library& library) {
  Library changes;
  for (const auto& [link, entry] : library) {
    if (!matches(digests, entry)) changes[link] = entry;
  }
  for (const auto& [link, digest] : digests) {
    if (!library.contains(link)) changes[link] = removal_of(link);
  }
  return changes;
}

Library changes_since(const Digests& digests, const stored::OutlineRecord& record, std::string_view log) {
  const std::optional<stored::OutlineRecord> written = changes_in(log);
  // A terrain that takes over an id overwrites the link of the one that had it.
  if (!written || std::ranges::any_of(written->terrains(), &OutlineEntry::has_reused_revision))
    return changes_since(digests, library_of(record));

  Library changes;
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& change : entries_of(*written, kind)) {
      const OutlineEntry& own = *entry_with_id(entries_of(record, kind), change.id());
      if (!own.exists() && digests.contains(own.link())) changes[own.link()] = removal_of(own.link());
      if (!own.exists() || !own.has_link()) continue;
      if (LibraryEntry shared = shared_form(record, kind, own); !matches(digests, shared))
        changes[own.link()] = std::move(shared);
    }
  }
  return changes;
}

bool all_match(const Digests& digests, const Library& entries) {
  return std::ranges::all_of(entries, [&](const auto& entry) { return matches(digests, entry.second); });
}

bool follow_library(OutlineDraft& draft, const Library& news, const std::function<Uses()>& find_uses) {
  std::optional<Uses> found;
  const auto uses = [&]() -> const Uses& { return found ? *found : found.emplace(find_uses()); };
  const Library entries = keep_misfits_apart(draft, news, uses);
  std::vector<const LibraryEntry*> existing;
  for (const auto& [link, shared] : entries) {
    if (shared.entry().exists()) existing.push_back(&shared);
    if (shared.entry().exists()) continue;
    for (const ArtKind kind : art_kinds) {
      const OutlineEntry* own = entry_with_link(entries_of(draft.record(), kind), link);
      if (own == nullptr || !own->exists()) continue;
      if (!uses().includes(kind, *own)) draft.set_exists(kind, own->id(), false);
    }
  }

  // Terrains come before the tilesets that refer to them, and ids follow the library's order.
  std::ranges::sort(existing, {}, [](const LibraryEntry* shared) {
    return std::pair(shared->kind(), shared->entry().order());
  });
  bool all_fit = true;
  for (const LibraryEntry* shared : existing) {
    keep_set_terrains(draft, *shared);
    all_fit = take_on(draft, *shared) && all_fit;
  }
  for (const ArtKind kind : art_kinds) separate_equal_names(draft, kind, entries);
  return all_fit;
}

void follow_reversal(OutlineDraft& draft, const Library& before, const Library& after) {
  for (const auto& [link, present] : library_of(draft.record())) {
    if (before.contains(link) && after.contains(link) && are_equal(present, before.at(link)))
      take_on(draft, after.at(link));
  }
}

void drop_followed(stored::OutlineRecord& change) {
  for (const ArtKind kind : art_kinds) {
    OutlineEntries& entries = entries_of(change, kind);
    const auto is_followed = [](const OutlineEntry& entry) {
      return !entry.has_link() && !entry.has_exists();
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_followed), entries.end());
  }
}

}  // namespace cotile
