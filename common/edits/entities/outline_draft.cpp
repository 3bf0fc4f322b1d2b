#include "common/edits/entities/outline_draft.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "common/base/text.hpp"
#include "common/map/core/limits.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

// A corner holds its terrain's id in one byte, so ids are reused. Those whose creation was undone go first,
// and of those the highest, since it has the least history that could need it.
std::optional<std::uint32_t> free_terrain_id(const OutlineEntries& terrains) {
  std::optional<std::uint32_t> removed;
  for (std::uint32_t id = raw(last_terrain); id > 0; --id) {
    if (!is_created(terrains, id)) return id;
    if (!removed && !entry_with_id(terrains, id)->exists()) removed = id;
  }
  return removed;
}

std::uint64_t link_for(ArtKind kind, std::uint32_t id, std::string_view epoch, Revision revision) {
  return std::hash<std::string>{}(fmt::format("{} {} {} {}", epoch, revision, noun_of(kind), id));
}

}  // namespace

OutlineEntry entry_on_top(const OutlineEntries& entries, const std::string& name) {
  std::uint32_t last_id = 0;
  double top = 0;
  for (const OutlineEntry& other : entries) {
    if (!is_chosen_id(other.id())) last_id = std::max(last_id, other.id());
    top = std::max(top, other.order());
  }
  if (last_id == std::numeric_limits<std::uint32_t>::max()) {
    throw Refused(v1::Refusal::TOO_LARGE, "The map has used every id. Export it to Tiled, and import that.");
  }
  OutlineEntry entry;
  entry.set_id(last_id + 1);
  entry.set_exists(true);
  entry.set_order(top + 1);
  entry.set_name(name);
  return entry;
}

std::optional<OutlineEntry> new_library_entry(const stored::OutlineRecord& record, ArtKind kind,
                                              const std::string& name, std::string_view epoch,
                                              Revision revision) {
  const OutlineEntries& entries = entries_of(record, kind);
  OutlineEntry entry = entry_on_top(entries, name);
  if (kind == stored::LibraryEntry::TERRAIN && entry.id() > raw(last_terrain)) {
    const std::optional<std::uint32_t> id = free_terrain_id(entries);
    if (!id) return std::nullopt;
    entry.set_id(*id);
    entry.set_reused_revision(revision);
  }
  entry.set_link(link_for(kind, entry.id(), epoch, revision));
  return entry;
}

std::string first_free_name(const std::string& wanted,
                            const std::function<bool(const std::string&)>& is_taken) {
  constexpr std::size_t number_bytes_max = 8;
  std::string stem;
  for (std::string_view rest = wanted;
       !rest.empty() && stem.size() < name_bytes_max - (2 * number_bytes_max);)
    stem += take_character(rest).bytes;
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

std::vector<CornerSet> carried_over(std::vector<CornerSet> sets, const Tileset& from, const Tileset& to,
                                    const std::function<TerrainId(TerrainId)>& terrain_for) {
  for (CornerSet& set : sets) {
    std::ranges::transform(set.terrains, set.terrains.begin(), terrain_for);
    for (CornerSet::Choice& choice : set.choices) {
      const std::optional<std::uint32_t> index = index_of(from, choice.tile);
      const std::optional<std::uint32_t> moved =
          index ? index_in_same_place(to, *index, from.columns) : std::nullopt;
      choice.tile = moved ? Tile{(to.first + *moved) | (raw(choice.tile) & ~tile_number_max)} : no_tile;
      const auto translate = [&](TerrainId& terrain) {
        if (terrain == no_terrain) return;
        terrain = terrain_for(terrain);
        if (terrain == no_terrain) choice.tile = no_tile;
      };
      std::ranges::for_each(choice.corners, translate);
      std::ranges::for_each(choice.sides, translate);
    }
    std::erase_if(set.choices, [](const CornerSet::Choice& choice) { return choice.tile == no_tile; });
    std::ranges::stable_sort(set.choices, {}, &CornerSet::Choice::corners);
  }
  return sets;
}

OutlineDraft::OutlineDraft(stored::OutlineRecord record, std::string_view epoch, Revision revision)
    : record_(std::move(record)), epoch_(epoch), revision_(revision) {}

std::optional<OutlineEntry> OutlineDraft::new_entry(ArtKind kind, const std::string& name) const {
  return new_library_entry(record_, kind, name, epoch_, revision_);
}

std::uint64_t OutlineDraft::new_link(ArtKind kind, std::uint32_t id) const {
  return link_for(kind, id, epoch_, revision_);
}

std::string OutlineDraft::unused_name(ArtKind kind, const std::string& wanted) const {
  return first_free_name(wanted, [&](const std::string& name) {
    return std::ranges::any_of(entries_of(record_, kind), [&](const OutlineEntry& entry) {
      return entry.exists() && entry.name() == name;
    });
  });
}

bool OutlineDraft::number_tiles(std::uint32_t id, Tileset& tileset) const {
  tileset.former.clear();
  std::uint32_t next = 1;
  for (const OutlineEntry& entry : record_.tilesets()) {
    for (const v1::Tileset::Numbering& used : entry.numberings()) {
      tileset.first = used.first();
      if (entry.id() == id && used.count() == tileset.count && used.columns() == tileset.columns) return true;
      next = std::max(next, used.first() + std::max(used.count(), 1U));
    }
  }
  tileset.first = next;
  return next <= tile_number_max && tileset.count <= tile_number_max - next;
}

void OutlineDraft::write(ArtKind kind, OutlineEntry entry) {
  stored::OutlineRecord step;
  *entries_of(step, kind).Add() = std::move(entry);
  merge(record_, step);
  change_.MergeFrom(step);
}

void OutlineDraft::set_exists(ArtKind kind, std::uint32_t id, bool exists) {
  OutlineEntry entry;
  entry.set_id(id);
  entry.set_exists(exists);
  write(kind, entry);
}

void OutlineDraft::set_project(std::int64_t project) {
  record_.set_project(project);
  change_.set_project(project);
}

}  // namespace cotile
