#include "common/edits/library/uses.hpp"

#include <algorithm>

#include "common/edits/edits.hpp"
#include "common/map/grid/runs.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

void note_types(Uses& uses, const std::string& class_name, const PropertyTypes& types) {
  uses.types.insert(class_name);
  for (const auto& [key, type] : types) uses.types.insert(type.name);
}

void note_types(Uses& uses, const CustomData& data) {
  note_types(uses, data.class_name, data.property_types);
}

void note_chunk(Uses& uses, LayerId grid, const Chunk& chunk) {
  const auto note_terrain = [&](std::int32_t, std::int32_t, TerrainId terrain) {
    if (uses.painted.emplace(terrain, is_cell_grid(grid)).second) uses.terrains.insert(terrain);
  };
  read_runs(chunk.encode(), note_terrain,
            [&](Override placed) { uses.tiles.insert(Tile{number_of(placed.tile)}); });
}

void note_frames(Uses& uses, const Outline& outline, Tile tile) {
  const Tileset* tileset = tileset_of(outline.tilesets, tile);
  const TileInfo* info = info_of(outline.tilesets, tile);
  if (info == nullptr) return;
  for (const AnimationFrame frame : info->animation) uses.tiles.insert(Tile{tileset->first + frame.index});
}

bool paints_with(const Uses& uses, const CornerSet& set) {
  return std::ranges::any_of(set.terrains,
                             [&](TerrainId id) { return id != no_terrain && uses.terrains.contains(id); });
}

bool is_removed(const OutlineEntry& entry) {
  return entry.has_name() && entry.has_exists() && !entry.exists();
}

[[noreturn]] void refuse_removal(std::string_view what, std::string_view name, std::string_view where) {
  throw Refused(v1::Refusal::IN_USE, "The {} {} is in use in {}. Take it out of use there first.", what,
                quote(name), where);
}

void bring_back(OutlineDraft& draft, ArtKind kind, std::uint32_t id) {
  const OutlineEntry* removed = entry_with_id(entries_of(draft.record(), kind), id);
  if (removed == nullptr || !is_removed(*removed)) return;
  const std::vector<CornerSet> sets = corner_sets_in(*removed);
  OutlineEntry entry;
  entry.set_id(id);
  entry.set_exists(true);
  entry.set_name(draft.unused_name(kind, removed->name()));
  draft.write(kind, entry);
  for (const CornerSet& set : sets) {
    for (const TerrainId terrain : set.terrains)
      bring_back(draft, stored::LibraryEntry::TERRAIN, raw(terrain));
  }
}

// Without the tiles that animations and corner sets add.
Uses direct_uses(const Map& map, const Outline& outline, std::span<const Entity> except) {
  const auto counts = [&](const Entity& entity) {
    return !std::binary_search(except.begin(), except.end(), entity);
  };
  Uses uses;
  note_types(uses, outline.data);
  for (const Layer& layer : outline.layers) {
    uses.terrains.insert({layer.base, layer.background});
    note_types(uses, layer.data);
  }
  for (const auto& [grid, tiles] : map.tiles) {
    if (outline.find(grid) == nullptr) continue;
    for (const auto& [position, chunk] : tiles.chunks()) {
      if (counts(ChunkEntity{grid, position})) note_chunk(uses, grid, *chunk);
    }
  }
  for (const auto& [id, object] : map.scenery.objects()) {
    if (outline.find(object->layer) == nullptr || !counts(id)) continue;
    uses.sprites.insert(object->sprite);
    uses.tiles.insert(object->tile);
    note_types(uses, object->class_name, object->property_types);
  }
  return uses;
}

void check_tiles_exist(const std::set<Tile>& tiles, const Tileset& tileset) {
  std::vector<TileNumbering> ranges = tileset.former;
  ranges.push_back(tileset.numbering());
  for (const TileNumbering range : ranges) {
    const auto end = tiles.lower_bound(Tile{range.first + range.count});
    for (auto tile = tiles.lower_bound(Tile{range.first}); tile != end; ++tile) {
      if (index_of(tileset, *tile)) continue;
      throw Refused(v1::Refusal::IN_USE,
                    "That would show tile {} of the tileset {}, which has lost that tile since. Give it "
                    "back first.",
                    raw(*tile) - range.first, quote(tileset.name));
    }
  }
}

}  // namespace

bool Uses::includes(const Tileset& tileset) const {
  const auto is_used = [&](TileNumbering range) {
    const auto next = tiles.lower_bound(Tile{range.first});
    return next != tiles.end() && raw(*next) - range.first < range.count;
  };
  return is_used(tileset.numbering()) || std::ranges::any_of(tileset.former, is_used);
}

bool Uses::includes(ArtKind kind, const OutlineEntry& entry) const {
  if (kind == stored::LibraryEntry::TERRAIN) return terrains.contains(static_cast<TerrainId>(entry.id()));
  if (kind == stored::LibraryEntry::SPRITE) return sprites.contains(SpriteId{entry.id()});
  if (kind == stored::LibraryEntry::TYPE) return types.contains(entry.name());
  if (kind == stored::LibraryEntry::PREFAB) return false;  // What it put down are copies.
  return includes(tileset_in(entry)) || std::ranges::any_of(corner_sets_in(entry), [&](const CornerSet& set) {
           return paints_with(*this, set);
         });
}

Uses uses_of(const Map& map, const Outline& outline, std::span<const Entity> except) {
  Uses uses = direct_uses(map, outline, except);
  for (const CornerSet& set : map.outline.corner_sets) {
    if (!paints_with(uses, set)) continue;
    for (const CornerSet::Choice& choice : set.choices) uses.tiles.insert(Tile{number_of(choice.tile)});
  }
  for (const Tile tile : std::set(uses.tiles)) note_frames(uses, map.outline, tile);
  return uses;
}

Uses with_library_uses(Uses uses, const Outline& outline) {
  for (const Terrain& terrain : outline.terrains) note_types(uses, terrain.data);
  for (const TypeDefinition& type : outline.types) note_types(uses, type.fields);
  for (const Tileset& tileset : outline.tilesets) {
    note_types(uses, tileset.data);
    for (const auto& [index, info] : tileset.tiles) {
      note_types(uses, info.data);
      for (const Object& shape : info.collision) note_types(uses, shape.class_name, shape.property_types);
    }
  }
  return uses;
}

bool takes_art_away(const Outline& before, const Outline& after) {
  const auto is_gone = [&](const auto& part) { return after.find(part.id) == nullptr; };
  const auto may_have_shrunk = [&](const Tileset& tileset) {
    const Tileset* next = after.find(tileset.id);
    return next == nullptr || next->numbering() != tileset.numbering() || next->pictures != tileset.pictures;
  };
  const auto leaves_its_grid = [&](const Terrain& terrain) {
    return is_gone(terrain) || after.find(terrain.id)->is_on_cells() != terrain.is_on_cells();
  };
  return std::ranges::any_of(before.terrains, leaves_its_grid) ||
         std::ranges::any_of(before.sprites, is_gone) || std::ranges::any_of(before.types, is_gone) ||
         std::ranges::any_of(before.tilesets, may_have_shrunk);
}

void check_used_art_stays(const Uses& uses, const Outline& before, const Outline& after,
                          std::string_view where) {
  for (const Tile tile : uses.tiles) {
    const Tileset* tileset = tileset_of(before.tilesets, tile);
    if (tileset == nullptr || tileset_of(after.tilesets, tile) != nullptr) continue;
    if (after.find(tileset->id) == nullptr) refuse_removal("tileset", tileset->name, where);
    throw Refused(v1::Refusal::IN_USE,
                  "The tileset {} would lose its tile {}, which is shown in {}. Keep that tile, or replace "
                  "it there first.",
                  quote(tileset->name), index_of(*tileset, tile).value_or(0), where);
  }
  for (const Terrain& terrain : before.terrains) {
    if (!uses.terrains.contains(terrain.id)) continue;
    const Terrain* next = after.find(terrain.id);
    if (next == nullptr) refuse_removal("terrain", terrain.name, where);
    if (next->is_on_cells() == terrain.is_on_cells()) continue;
    throw Refused(v1::Refusal::IN_USE,
                  "The terrain {} is painted on {} in {}, and that art is for {}. Add it as a new terrain.",
                  quote(terrain.name), terrain.is_on_cells() ? "cells" : "corners", where,
                  next->is_on_cells() ? "cells" : "corners");
  }
  for (const Sprite& sprite : before.sprites) {
    if (uses.sprites.contains(sprite.id) && after.find(sprite.id) == nullptr)
      refuse_removal("sprite", sprite.name, where);
  }
  for (const TypeDefinition& type : before.types) {
    if (uses.types.contains(type.name) && after.find_type(type.name) == nullptr)
      refuse_removal("type", type.name, where);
  }
}

void check_art_fits(const Map& contents, const Outline& outline, const stored::OutlineRecord& record,
                    std::span<const Entity> except) {
  const Uses uses = direct_uses(contents, outline, except);
  for (const OutlineEntry& entry : record.tilesets()) {
    const bool may_lack_tiles = entry.numberings_size() > 1 || !entry.tileset().pictures().empty();
    if (entry.has_name() && may_lack_tiles) check_tiles_exist(uses.tiles, tileset_in(entry));
  }
  for (const OutlineEntry& terrain : record.terrains()) {
    const bool is_on_cells = terrain.sheet().kind() != v1::Sheet::CORNER;
    if (!terrain.has_name() || !uses.painted.contains({static_cast<TerrainId>(terrain.id()), !is_on_cells}))
      continue;
    throw Refused(v1::Refusal::IN_USE,
                  "That would put the terrain {0} on {1}, and its art is no longer for {1}. Change the art "
                  "back first.",
                  quote(terrain.name()), is_on_cells ? "corners" : "cells");
  }
}

bool has_removed_art(const stored::OutlineRecord& record) {
  return std::ranges::any_of(
      art_kinds, [&](ArtKind kind) { return std::ranges::any_of(entries_of(record, kind), is_removed); });
}

void bring_back_used_art(OutlineDraft& draft, const Uses& uses) {
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& entry : OutlineEntries(entries_of(draft.record(), kind))) {
      // A type is used by its name, which a newer type may have.
      const bool is_replaced =
          kind == stored::LibraryEntry::TYPE && draft.unused_name(kind, entry.name()) != entry.name();
      if (is_removed(entry) && !is_replaced && uses.includes(kind, entry))
        bring_back(draft, kind, entry.id());
    }
  }
}

void drop_unused_art(Outline& outline, Uses uses) {
  std::erase_if(outline.sprites, [&](const Sprite& sprite) { return !uses.sprites.contains(sprite.id); });
  if (outline.project != 0) {
    std::erase_if(outline.tilesets, [&](const Tileset& tileset) { return !uses.includes(tileset); });
    std::erase_if(outline.corner_sets,
                  [&](const CornerSet& set) { return outline.find(set.tileset) == nullptr; });
  }
  for (const CornerSet& set : outline.corner_sets)
    uses.terrains.insert(set.terrains.begin(), set.terrains.end());
  std::erase_if(outline.terrains,
                [&](const Terrain& terrain) { return !uses.terrains.contains(terrain.id); });
}

Map without_unused_art(Map map) {
  drop_unused_art(map.outline, uses_of(map));
  return map;
}

}  // namespace cotile
