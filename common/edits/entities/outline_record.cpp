#include "common/edits/entities/outline_record.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "common/edits/entities/log.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

void merge_data(v1::DataChange& state, const v1::DataChange& change) {
  const CustomData data = changed(data_in(state), data_change_in(change));
  state.Clear();
  put_data_change(difference({}, data), state);
}

void merge_style(OutlineEntry& entry, const v1::StyleChange& change) {
  if (!entry.has_style()) *entry.mutable_style() = to_message(LayerStyle{});
  v1::Layer::Style& style = *entry.mutable_style();
  if (change.has_group()) style.set_group(change.group());
  if (change.has_offset_x()) style.set_offset_x(change.offset_x());
  if (change.has_offset_y()) style.set_offset_y(change.offset_y());
  if (change.has_opacity()) style.set_opacity(change.opacity());
  if (change.has_tint()) style.set_tint(change.tint());
  if (change.has_listed_order()) style.set_listed_order(change.listed_order());
  if (change.has_image()) style.set_image(change.image());
  if (change.has_image()) *style.mutable_image_size() = change.image_size();
  if (change.has_repeat_x()) style.set_repeat_x(change.repeat_x());
  if (change.has_repeat_y()) style.set_repeat_y(change.repeat_y());
  if (change.has_parallax_x()) style.set_parallax_x(change.parallax_x());
  if (change.has_parallax_y()) style.set_parallax_y(change.parallax_y());
}

// Tiles are named by their numbers on the map, which keep their meaning if the image changes size.
void merge_tile(OutlineEntry& entry, const v1::ChangeTile& change) {
  Tileset tileset = tileset_in(entry);
  const std::optional<std::uint32_t> index = index_of(tileset, Tile{change.tile()});
  if (!index) return;
  v1::Tileset::Tile given;
  for (v1::Tileset::Frame frame : change.animation().frames()) {
    const std::optional<std::uint32_t> shown = index_of(tileset, Tile{frame.index()});
    frame.set_index(shown.value_or(0));
    if (shown) *given.add_animation() = frame;
  }
  *given.mutable_collision() = change.collision().shapes();
  TileInfo& info = tileset.tiles[*index];
  info.data = changed(info.data, data_change_in(change.data()));
  if (change.has_animation()) info.animation = from_message(given).animation;
  if (change.has_collision()) info.collision = from_message(given).collision;
  if (info == TileInfo{}) tileset.tiles.erase(*index);
  put_tileset(entry, std::move(tileset), corner_sets_in(entry));
}

void add_numbering(OutlineEntry& entry, const v1::Tileset::Numbering& numbering) {
  if (std::ranges::count(entry.numberings(), numbering.first(), &v1::Tileset::Numbering::first) == 0)
    *entry.add_numberings() = numbering;
}

void merge_entry(OutlineEntry& entry, OutlineEntry change) {
  if (change.has_data()) merge_data(*entry.mutable_data(), change.data());
  if (change.has_style_change()) merge_style(entry, change.style_change());
  if (change.has_tile_change()) merge_tile(entry, change.tile_change());
  for (const v1::Tileset::Numbering& numbering : change.numberings()) add_numbering(entry, numbering);
  if (change.keeps_tiles()) {
    Tileset tileset = from_message(change.tileset());
    carry_tiles_over(from_message(entry.tileset()), tileset);
    *change.mutable_tileset() = to_message(tileset);
  }
  change.clear_keeps_tiles();
  change.clear_data();
  change.clear_style_change();
  change.clear_tile_change();
  change.clear_numberings();

  // These are replaced whole. Protobuf would blend the old value with the new.
  if (change.has_sheet()) entry.clear_sheet();
  if (change.has_style()) entry.clear_style();
  if (change.has_source()) entry.clear_source();
  if (change.has_type()) entry.clear_type();
  if (change.has_fragment()) entry.clear_part_links();
  if (change.has_tileset()) entry.clear_tileset();
  if (change.has_tileset()) entry.clear_corner_sets();
  entry.MergeFrom(change);
}

void merge_entries(OutlineEntries& entries, const OutlineEntries& changes) {
  for (const OutlineEntry& change : changes) {
    auto* present = const_cast<OutlineEntry*>(entry_with_id(entries, change.id()));
    merge_entry(present != nullptr ? *present : *entries.Add(), change);
  }
}

void keep_ids(OutlineEntries& kept, const OutlineEntries& changes) {
  for (const OutlineEntry& change : changes) {
    OutlineEntry& entry = *kept.Add();
    entry.set_id(change.id());
    if (change.has_kind()) entry.set_kind(change.kind());
    if (change.has_base_terrain()) entry.set_base_terrain(change.base_terrain());
    if (change.has_reused_revision()) entry.set_reused_revision(change.reused_revision());
    if (change.has_link()) entry.set_link(change.link());
    *entry.mutable_numberings() = change.numberings();
  }
}

template <typename Part>
OutlineEntry& add_entry(OutlineEntries& entries, const Part& part) {
  OutlineEntry& entry = *entries.Add();
  entry.set_id(raw(part.id));
  entry.set_exists(true);
  entry.set_name(part.name);
  entry.set_order(entries.size());
  if constexpr (requires { part.data; }) {
    if (part.data != CustomData{}) put_data_change(difference({}, part.data), *entry.mutable_data());
  }
  return entry;
}

}  // namespace

std::string_view noun_of(ArtKind kind) {
  constexpr std::array<std::string_view, art_kinds.size()> nouns{"terrain", "sprite", "tileset", "type",
                                                                 "prefab"};
  return nouns.at(static_cast<std::size_t>(kind));
}

const OutlineEntries& entries_of(const stored::OutlineRecord& record, ArtKind kind) {
  const std::array lists{&record.terrains(), &record.sprites(), &record.tilesets(), &record.types(),
                         &record.prefabs()};
  return *lists.at(static_cast<std::size_t>(kind));
}

OutlineEntries& entries_of(stored::OutlineRecord& record, ArtKind kind) {
  return const_cast<OutlineEntries&>(entries_of(std::as_const(record), kind));
}

void merge(stored::OutlineRecord& record, const stored::OutlineRecord& change) {
  if (change.has_bounds()) *record.mutable_bounds() = change.bounds();
  if (change.has_tile()) *record.mutable_tile() = change.tile();
  if (change.has_imported()) *record.mutable_imported() = change.imported();
  merge_entries(*record.mutable_layers(), change.layers());
  for (const ArtKind kind : art_kinds) merge_entries(entries_of(record, kind), entries_of(change, kind));
  if (change.has_data()) merge_data(*record.mutable_data(), change.data());
  if (change.has_project()) record.set_project(change.project());
  for (const auto& [source, id] : change.merged()) (*record.mutable_merged())[source] = id;

  auto& locks = *record.mutable_locks();
  locks.MergeFrom(change.locks());
  for (const std::uint64_t id : change.lifted_locks()) {
    if (const auto lock = std::ranges::find(locks, id, &v1::Lock::id); lock != locks.end()) locks.erase(lock);
  }
}

stored::OutlineRecord ids_kept_from(const stored::OutlineRecord& change) {
  stored::OutlineRecord kept;
  keep_ids(*kept.mutable_layers(), change.layers());
  for (const ArtKind kind : art_kinds) keep_ids(entries_of(kept, kind), entries_of(change, kind));
  return kept;
}

stored::OutlineRecord excerpt_for(const stored::OutlineRecord& change, const stored::OutlineRecord& record) {
  stored::OutlineRecord excerpt;
  *excerpt.mutable_bounds() = record.bounds();
  *excerpt.mutable_tile() = record.tile();
  *excerpt.mutable_layers() = record.layers();
  *excerpt.mutable_locks() = record.locks();
  for (const ArtKind kind : art_kinds) {
    const OutlineEntries& entries = entries_of(record, kind);
    const OutlineEntries& changes = entries_of(change, kind);
    if (changes.size() > 1) entries_of(excerpt, kind) = entries;
    if (changes.size() != 1) continue;
    const OutlineEntry& changed = changes[0];
    const OutlineEntry* named = changed.has_name() ? &changed : entry_with_id(entries, changed.id());
    for (const OutlineEntry& entry : entries) {
      if (entry.id() == changed.id() || (named != nullptr && entry.name() == named->name()))
        *entries_of(excerpt, kind).Add() = entry;
    }
  }
  return excerpt;
}

std::optional<stored::OutlineRecord> changes_in(std::string_view log) {
  stored::OutlineRecord changes;
  bool has_mark = false;
  for_each_entry(log, [&](const LogEntry& entry) {
    has_mark = has_mark || !entry.is_write();
    if (entry.is_write()) changes.MergeFrom(parse_record<stored::OutlineRecord>(entry.payload));
  });
  return has_mark ? std::nullopt : std::optional(std::move(changes));
}

const OutlineEntry* entry_with_id(const OutlineEntries& entries, std::uint32_t id) {
  // From the back, since it is most often the newest.
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), id, &OutlineEntry::id);
  return found == entries.rend() ? nullptr : &*found;
}

bool is_created(const OutlineEntries& entries, std::uint32_t id) {
  const OutlineEntry* entry = entry_with_id(entries, id);
  return entry != nullptr && entry->has_name() && entry->has_exists();
}

bool lies_below(const OutlineEntry& a, const OutlineEntry& b) {
  // Two maps of a project may add entries of the same order at once. Only the link is the same in both.
  return std::tuple(a.order(), a.link(), a.id()) < std::tuple(b.order(), b.link(), b.id());
}

std::vector<const OutlineEntry*> stacked(const OutlineEntries& entries) {
  std::vector<const OutlineEntry*> stack;
  for (const OutlineEntry& entry : entries) {
    if (entry.exists()) stack.push_back(&entry);
  }
  std::ranges::sort(stack, [](const OutlineEntry* a, const OutlineEntry* b) { return lies_below(*a, *b); });
  return stack;
}

CustomData data_in(const v1::DataChange& state) {
  return changed(CustomData{}, data_change_in(state));
}

void overwrite_data(OutlineEntry& entry, const OutlineEntry* current) {
  if (current == nullptr || !current->has_data()) return;
  const DataChange change = difference(data_in(current->data()), data_in(entry.data()));
  entry.clear_data();
  put_data_change(change, *entry.mutable_data());
}

Tileset tileset_in(const OutlineEntry& entry) {
  Tileset tileset = from_message(entry.tileset());
  tileset.id = TilesetId{entry.id()};
  tileset.name = entry.name();
  tileset.data = data_in(entry.data());
  for (const v1::Tileset::Numbering& numbering : entry.numberings()) {
    if (numbering.first() != tileset.first) tileset.former.push_back(from_message(numbering));
  }
  return tileset;
}

std::vector<CornerSet> corner_sets_in(const OutlineEntry& entry) {
  std::vector<CornerSet> sets;
  for (const v1::CornerSet& set : entry.corner_sets())
    sets.emplace_back(from_message(set)).tileset = TilesetId{entry.id()};
  return sets;
}

void put_tileset(OutlineEntry& entry, Tileset tileset, std::span<const CornerSet> corner_sets) {
  for (const TileNumbering former : std::exchange(tileset.former, {}))
    add_numbering(entry, to_message(former));
  add_numbering(entry, to_message(tileset.numbering()));
  tileset.id = {};
  tileset.name.clear();
  tileset.data = {};
  *entry.mutable_tileset() = to_message(tileset);
  entry.clear_corner_sets();
  for (const CornerSet& set : corner_sets) (*entry.add_corner_sets() = to_message(set)).clear_tileset();
}

void carry_tiles_over(Tileset from, Tileset& to) {
  const auto moved = [&](std::uint32_t index) { return index_in_same_place(to, index, from.columns); };
  to.tiles.clear();
  for (auto& [index, info] : from.tiles) {
    std::erase_if(info.animation, [&](AnimationFrame frame) { return !moved(frame.index); });
    for (AnimationFrame& frame : info.animation) frame.index = moved(frame.index).value_or(0);
    if (const auto place = moved(index)) to.tiles[*place] = std::move(info);
  }
}

void omit_unchanged_tiles(OutlineEntry& entry, const Tileset& before) {
  const Tileset given = tileset_in(entry);
  Tileset carried = given;
  carry_tiles_over(before, carried);
  if (!entry.has_tileset() || carried.tiles != given.tiles) return;
  entry.mutable_tileset()->clear_tiles();
  entry.set_keeps_tiles(true);
}

void put_tile_change(OutlineEntry& entry, v1::ChangeTile change, const Tileset& tileset) {
  if (change.has_animation()) {
    for (v1::Tileset::Frame& frame : *change.mutable_animation()->mutable_frames())
      frame.set_index(tileset.first + frame.index());
  }
  *entry.mutable_tile_change() = std::move(change);
}

void put_type(OutlineEntry& entry, const TypeDefinition& type, const TypeDefinition* before) {
  const auto bare = [](TypeDefinition whole) {
    whole.id = {};
    whole.name.clear();
    whole.fields = {};
    return whole;
  };
  if (before == nullptr || bare(*before) != bare(type)) *entry.mutable_type() = to_message(bare(type));
  put_data_change(difference(before != nullptr ? before->fields : CustomData{}, type.fields),
                  *entry.mutable_data());
}

stored::OutlineRecord record_of(const Outline& outline) {
  stored::OutlineRecord record;
  *record.mutable_bounds() = to_message(outline.bounds);
  *record.mutable_tile() = to_message(outline.tile);
  *record.mutable_imported() = fixed_parts_of(outline);
  for (const Layer& layer : outline.layers) {
    OutlineEntry& entry = add_entry(*record.mutable_layers(), layer);
    entry.set_kind(static_cast<v1::Layer::Kind>(layer.kind));
    entry.set_hidden(layer.hidden);
    entry.set_base_terrain(raw(layer.base));
    entry.set_background_terrain(raw(layer.background));
    if (layer.style != LayerStyle{}) *entry.mutable_style() = to_message(layer.style);
  }
  for (const Terrain& terrain : outline.terrains) {
    *add_entry(*record.mutable_terrains(), terrain).mutable_sheet() = to_message(terrain.sheet);
  }
  for (const Sprite& sprite : outline.sprites) {
    OutlineEntry& entry = add_entry(*record.mutable_sprites(), sprite);
    entry.set_image(sprite.image);
    *entry.mutable_source() = to_message(sprite.source);
  }
  for (const Tileset& tileset : outline.tilesets) {
    std::vector<CornerSet> sets = outline.corner_sets;
    std::erase_if(sets, [&](const CornerSet& set) { return set.tileset != tileset.id; });
    put_tileset(add_entry(*record.mutable_tilesets(), tileset), tileset, sets);
  }
  for (const TypeDefinition& type : outline.types) put_type(add_entry(*record.mutable_types(), type), type);
  for (const Prefab& prefab : outline.prefabs)
    add_entry(*record.mutable_prefabs(), prefab).set_fragment(prefab.fragment);
  if (outline.data != CustomData{}) put_data_change(difference({}, outline.data), *record.mutable_data());
  if (outline.project != 0) record.set_project(outline.project);
  return record;
}

void check_terrain_not_reused(const stored::OutlineRecord& record, std::uint32_t id, Revision revision,
                              std::string_view what) {
  const OutlineEntry* terrain = entry_with_id(record.terrains(), id);
  if (terrain == nullptr || terrain->reused_revision() <= revision) return;
  throw Refused(
      v1::Refusal::IN_USE,
      "{} uses a terrain that was taken back, and a newer terrain has since taken its place among the "
      "map's {}.",
      what, raw(last_terrain));
}

}  // namespace cotile
