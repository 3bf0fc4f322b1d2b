#include "common/edits/library/linking.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace cotile {
namespace {

using stored::LibraryEntry;

bool has_all_of(const CustomData& whole, const CustomData& part) {
  return (part.class_name.empty() || part.class_name == whole.class_name) &&
         std::ranges::all_of(part.properties, [&](const auto& property) {
           const auto& [key, value] = property;
           return whole.properties.contains(key) && whole.properties.at(key) == value &&
                  whole.type_of(key) == part.type_of(key);
         });
}

bool has_all_of(const TileInfo& whole, const TileInfo& part) {
  return has_all_of(whole.data, part.data) && (part.animation.empty() || part.animation == whole.animation) &&
         (part.collision.empty() || part.collision == whole.collision);
}

class Linker {
 public:
  Linker(OutlineDraft& draft, const Library& library, bool is_of_this_project)
      : draft_(draft),
        original_(draft.record()),
        library_(library),
        is_of_this_project_(is_of_this_project) {}

  // An entry that matches nothing is added to the library if `joining` has it, and removed otherwise.
  void link_all(const stored::OutlineRecord& joining) {
    // Tilesets go first, since each one that matches brings its terrains with it.
    for (const ArtKind kind : {LibraryEntry::TILESET, LibraryEntry::TERRAIN, LibraryEntry::SPRITE,
                               LibraryEntry::TYPE, LibraryEntry::PREFAB}) {
      std::vector<const OutlineEntry*> unmatched;
      for (const OutlineEntry* own : stacked(entries_of(original_, kind))) {
        if (linked_.contains({kind, own->id()}) || link_to_match(kind, *own)) continue;
        if (entry_with_id(entries_of(joining, kind), own->id()) != nullptr) {
          unmatched.push_back(own);
        } else {
          draft_.set_exists(kind, own->id(), false);
        }
      }
      add_to_library(kind, unmatched);
      for (const OutlineEntry& own : OutlineEntries(entries_of(draft_.record(), kind))) {
        // An undo may bring it back, and must not then overwrite an entry that it only once stood for.
        if (!own.exists() && !(is_of_this_project_ && own.has_link()))
          set_link(kind, own.id(), draft_.new_link(kind, own.id()));
      }
    }
  }

 private:
  void set_link(ArtKind kind, std::uint32_t id, Link link, OutlineEntry entry = {}) {
    entry.set_id(id);
    entry.set_link(link);
    draft_.write(kind, std::move(entry));
    linked_.emplace(kind, id);
    claimed_.insert(link);
  }

  // Writing the whole entry again covers the map's earlier gestures, so undoing one leaves the library alone.
  void link_whole(ArtKind kind, std::uint32_t id, Link link) {
    const OutlineEntry* own = entry_with_id(entries_of(original_, kind), id);
    set_link(kind, id, link, own != nullptr ? *own : OutlineEntry());
  }

  [[nodiscard]] bool matches(const LibraryEntry& mine, const LibraryEntry& shared) const {
    if (shared.kind() != mine.kind() || !shared.entry().exists()) return false;
    const bool has_same_name = shared.entry().name() == mine.entry().name();
    if (is_of_this_project_) return has_same_name && mine.terrain_links_size() <= shared.terrain_links_size();
    // A type is used by its name, so the project's definition has to win.
    if (mine.kind() == LibraryEntry::TYPE) return has_same_name;
    if (mine.kind() == LibraryEntry::TILESET) return can_stand_for(shared, mine);
    const bool is_of_corner_set =
        mine.kind() == LibraryEntry::TERRAIN && mine.entry().sheet().tiles().empty();
    return has_same_name && !is_of_corner_set && can_stand_for(shared, mine);
  }

  // Null if there is none. Of several, the one with the same name is best.
  [[nodiscard]] const LibraryEntry* best_match(const LibraryEntry& mine) const {
    const LibraryEntry* best = nullptr;
    for (const auto& [link, shared] : library_) {
      if (claimed_.contains(link) || !matches(mine, shared)) continue;
      if (best == nullptr || shared.entry().name() == mine.entry().name()) best = &shared;
    }
    return best;
  }

  bool link_to_match(ArtKind kind, const OutlineEntry& own) {
    if (is_of_this_project_ && own.has_link() && library_.contains(own.link()))
      return claimed_.insert(own.link()).second;
    const LibraryEntry* shared = best_match(shared_form(original_, kind, own));
    if (shared == nullptr) return false;
    link_whole(kind, own.id(), shared->entry().link());
    auto terrain_link = shared->terrain_links().begin();
    for (const CornerSet& set : corner_sets_in(own)) {
      for (const TerrainId id : set.terrains) link_whole(LibraryEntry::TERRAIN, raw(id), *terrain_link++);
    }
    return true;
  }

  // They go on top of the library's stack, in the order that they have.
  void add_to_library(ArtKind kind, const std::vector<const OutlineEntry*>& entries) {
    double top = 0;
    std::set<std::string> names;
    for (const auto& [link, shared] : library_) {
      if (shared.kind() != kind || !shared.entry().exists()) continue;
      top = std::max(top, shared.entry().order());
      names.insert(shared.entry().name());
    }
    for (const OutlineEntry* own : entries) {
      OutlineEntry entry;
      entry.set_name(
          first_free_name(own->name(), [&](const std::string& name) { return names.contains(name); }));
      entry.set_order(++top);
      names.insert(entry.name());
      const bool keeps_link = is_of_this_project_ && own->has_link();
      set_link(kind, own->id(), keeps_link ? own->link() : draft_.new_link(kind, own->id()), entry);
    }
  }

  OutlineDraft& draft_;
  const stored::OutlineRecord original_;
  const Library& library_;
  bool is_of_this_project_;
  std::set<std::pair<ArtKind, std::uint32_t>> linked_;
  std::set<Link> claimed_;
};

}  // namespace

bool can_stand_for(LibraryEntry shared, LibraryEntry own) {
  if (shared.entry().tileset().image() != own.entry().tileset().image()) return false;
  Tileset whole = tileset_in(shared.entry());
  const Tileset part = tileset_in(own.entry());
  for (const auto& [index, info] : part.tiles) {
    if (!has_all_of(whole.tiles[index], info)) return false;
  }
  if (!has_all_of(whole.data, part.data)) return false;
  for (LibraryEntry* art : {&shared, &own}) {
    art->clear_terrain_links();
    OutlineEntry& entry = *art->mutable_entry();
    entry.clear_name();
    entry.clear_link();
    entry.clear_order();
    entry.clear_data();
    entry.mutable_tileset()->clear_tiles();
    // These differ from one import to the next, in the importer's own notes.
    entry.mutable_tileset()->clear_extras();
  }
  return are_equal(shared, own);
}

void link_to_library(OutlineDraft& draft, const Library& library, std::int64_t project,
                     const std::function<Uses()>& find_uses) {
  Outline joining = outline_of(draft.record());
  const bool is_of_this_project = project != 0 && joining.project == project;
  if (joining.project != 0 && !is_of_this_project && !joining.layers.empty())
    drop_unused_art(joining, find_uses());
  Linker(draft, library, is_of_this_project).link_all(record_of(joining));
}

}  // namespace cotile
