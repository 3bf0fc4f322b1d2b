// Saving a piece of a map to the library, and finding it again.

#include <algorithm>
#include <type_traits>
#include <vector>

#include "common/edits/edits.hpp"
#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/paste_source.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/tools/area.hpp"
#include "common/view/copy.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

v1::Fragment fragment_of(const Map& map, CellRect cells) {
  std::vector<const Layer*> layers;
  layers.reserve(map.outline.layers.size());
  for (const Layer& layer : map.outline.layers) layers.push_back(&layer);
  const Copied copied = copied_from(map, cells, layers);
  v1::Fragment fragment;
  *fragment.mutable_cells() = to_message(cells);
  for (const LayerId layer : copied.tile_layers) {
    v1::Fragment::Tiles& tiles = *fragment.add_tiles();
    tiles.set_layer(raw(layer));
    tiles.set_corners(encode_area(map.tiles.at(layer), cells));
    tiles.set_cells(encode_cell_terrains(map, layer, cells));
  }
  for (const Object* object : copied.objects) *fragment.add_objects() = to_message(*object);
  return fragment;
}

// Only what a paste reads of it, and of the layers and sprites only those that the fragment uses.
v1::Outline names_for(const v1::Fragment& fragment, const Outline& outline) {
  Outline names{.tile = outline.tile, .isometric_origin = outline.isometric_origin};
  names.stagger = outline.stagger;
  for (const Layer& layer : outline.layers) {
    const bool is_used =
        std::ranges::count(fragment.tiles(), raw(layer.id), &v1::Fragment::Tiles::layer) > 0 ||
        std::ranges::count(fragment.objects(), raw(layer.id), &v1::Object::layer) > 0;
    if (is_used)
      names.layers.push_back(
          {.id = layer.id, .name = layer.name, .kind = layer.kind, .hidden = layer.hidden});
  }
  for (const Terrain& terrain : outline.terrains) names.terrains.push_back({terrain.id, terrain.name});
  for (const Sprite& sprite : outline.sprites) {
    if (std::ranges::count(fragment.objects(), raw(sprite.id), &v1::Object::sprite) > 0)
      names.sprites.push_back({sprite.id, sprite.name});
  }
  for (const Tileset& tileset : outline.tilesets) {
    names.tilesets.push_back({.name = tileset.name,
                              .first = tileset.first,
                              .count = tileset.count,
                              .image = tileset.image,
                              .columns = tileset.columns,
                              .id = tileset.id,
                              .former = tileset.former});
  }
  return to_message(names);
}

// In the order of an entry's `part_links`.
void for_each_part(v1::Outline& names, const auto& visit) {
  for (v1::Terrain& terrain : *names.mutable_terrains()) visit(stored::LibraryEntry::TERRAIN, terrain);
  for (v1::Sprite& sprite : *names.mutable_sprites()) visit(stored::LibraryEntry::SPRITE, sprite);
  for (v1::Tileset& tileset : *names.mutable_tilesets()) visit(stored::LibraryEntry::TILESET, tileset);
}

// Art that a map began with has no link until something needs one.
std::uint64_t link_of(OutlineDraft& draft, ArtKind kind, std::uint32_t id) {
  const OutlineEntry& present = *entry_with_id(entries_of(draft.record(), kind), id);
  if (present.has_link()) return present.link();
  OutlineEntry linked;
  linked.set_id(id);
  linked.set_link(draft.new_link(kind, id));
  draft.write(kind, linked);
  return linked.link();
}

// Or placing the prefab would add them to maps that have no use for them.
void drop_empty_layers(v1::Fragment& fragment, CellRect cells) {
  const auto is_empty = [&](const v1::Fragment::Tiles& tiles) {
    const auto has_nothing = [&](const std::string& bytes, LayerId grid) {
      return bytes.empty() || decode_area(bytes, cells, /*skip_empty=*/true, grid) == TileEdit{};
    };
    return has_nothing(tiles.corners(), LayerId{}) && has_nothing(tiles.cells(), cell_grid_of({}));
  };
  auto& layers = *fragment.mutable_tiles();
  layers.erase(std::remove_if(layers.begin(), layers.end(), is_empty), layers.end());
}

void check_prefab_bytes(std::size_t bytes) {
  if (bytes <= prefab_bytes_max) return;
  throw Refused(v1::Refusal::TOO_LARGE, "A prefab may have {} bytes, and this one has more. Select less.",
                prefab_bytes_max);
}

v1::Fragment checked_fragment(const Proposal& proposal) {
  constexpr std::int32_t side_max = 256;
  const v1::AddPrefab& edit = proposal.edit.add_prefab();
  const Map& map = proposal.contents.map();
  if (edit.has_fragment() && edit.fragment().epoch() != proposal.settings.epoch)
    throw Refused(v1::Refusal::INVALID,
                  "That fragment is from another map. Save it there, or paste it here first.");
  const CellRect cells =
      checked_cells("prefab", edit.has_fragment() ? edit.fragment().cells() : edit.cells());
  if (std::max(cells.width, cells.height) > side_max)
    throw Refused(v1::Refusal::TOO_LARGE, "A prefab may have {} cells a side. Select less.", side_max);
  if (!overlaps(cells, map.outline.bounds))
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "Those cells lie outside the map. Select others.");

  v1::Paste trial;
  v1::Fragment& fragment = *trial.mutable_fragment() =
      edit.has_fragment() ? edit.fragment() : fragment_of(map, cells);
  check_prefab_bytes(fragment.ByteSizeLong());
  drop_empty_layers(fragment, cells);
  *fragment.mutable_outline() = names_for(fragment, map.outline);
  fragment.clear_epoch();
  fragment.clear_cut();
  pasted_fragment(map, trial, proposal.settings);
  return fragment;
}

}  // namespace

stored::OutlineRecord add_prefab(const Proposal& proposal) {
  require_map(proposal, "cells to save");
  v1::Fragment fragment = checked_fragment(proposal);
  OutlineDraft draft = draft_for(proposal);
  OutlineEntry entry =
      checked_new_entry(draft, stored::LibraryEntry::PREFAB, proposal.edit.add_prefab().name());
  for_each_part(*fragment.mutable_outline(), [&](ArtKind kind, const auto& part) {
    entry.add_part_links(link_of(draft, kind, part.id()));
  });
  entry.set_fragment(fragment.SerializeAsString());
  draft.write(stored::LibraryEntry::PREFAB, std::move(entry));
  return draft.change();
}

stored::OutlineRecord rename_prefab(const Proposal& proposal) {
  const v1::RenamePrefab& edit = proposal.edit.rename_prefab();
  stored::OutlineRecord change;
  const PrefabId id = prefab_named(proposal.contents.map().outline, edit.prefab()).id;
  set_checked_name("prefab", entry_for(*change.mutable_prefabs(), id), edit.name());
  return change;
}

// A paste matches art by name. The links give the names as they are now, so that a prefab outlasts a
// renaming.
v1::Paste with_prefabs_fragment(v1::Paste paste, const Contents& contents) {
  const stored::OutlineRecord& record = contents.outline_record();
  const Outline& outline = contents.map().outline;
  const OutlineEntry& entry = *entry_with_id(record.prefabs(), raw(prefab_named(outline, paste.prefab()).id));
  v1::Fragment& fragment = *paste.mutable_fragment() = parse_record<v1::Fragment>(entry.fragment());
  int position = 0;
  for_each_part(*fragment.mutable_outline(), [&]<typename Part>(ArtKind kind, Part& part) {
    const std::uint64_t link = position < entry.part_links_size() ? entry.part_links(position++) : 0;
    for (const OutlineEntry& present : entries_of(record, kind)) {
      const bool is_it = link != 0 ? present.link() == link : present.name() == part.name();
      if (!present.exists() || !is_it) continue;
      part.set_name(present.name());
      if constexpr (std::is_same_v<Part, v1::Tileset>) part.set_image(present.tileset().image());
    }
  });
  return paste;
}

stored::OutlineRecord missing_layers(const v1::Paste& paste, const Contents& contents) {
  const Outline& outline = contents.map().outline;
  const Layer* chosen = paste.layer().empty() ? nullptr : &layer_named(outline, paste.layer());
  OutlineEntries all = contents.outline_record().layers();
  stored::OutlineRecord change;
  const Outline theirs = from_message(paste.fragment().outline());
  for (const Layer& layer : theirs.layers) {
    const bool has_a_place = (chosen != nullptr && chosen->kind == layer.kind) ||
                             std::ranges::count(outline.layers, layer.name, &Layer::name) > 0;
    if (has_a_place) continue;
    OutlineEntry& entry = *change.add_layers() = entry_on_top(all, layer.name);
    entry.set_kind(static_cast<v1::Layer::Kind>(layer.kind));
    entry.set_hidden(layer.hidden);
    *all.Add() = entry;
  }
  return change;
}

}  // namespace cotile
