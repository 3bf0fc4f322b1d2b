// Edits of terrains and sprites, and removing art or a type.

#include <algorithm>
#include <variant>

#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/art/sheet_cutting.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

v1::Sheet checked_sheet(const v1::SheetSource& source, const Proposal& proposal) {
  if (!v1::SheetSource::Layout_IsValid(source.layout()))
    throw Refused(v1::Refusal::INVALID, "{} is no sheet layout. Use one such as STRIP or BLOB.",
                  int{source.layout()});
  const auto sheet = cut_sheet(source.image(), proposal.images.at(source.image()), from_message(source),
                               proposal.contents.map().outline.tile);
  if (const auto* misfit = std::get_if<SheetMisfit>(&sheet)) {
    throw Refused(v1::Refusal::INVALID, "{}", misfit->message);
  }
  if (std::ranges::any_of(std::get<Sheet>(sheet).tiles,
                          [](const SheetTile& tile) { return !tile.quarters.empty(); })) {
    throw Refused(v1::Refusal::INVALID,
                  "Some of that sheet's tiles have to be composed. Send it to /api/v1/sheets, and use the "
                  "answer here.");
  }
  return to_message(std::get<Sheet>(sheet));
}

// For both AddSprite and ChangeSprite.
void set_picture(OutlineEntry& sprite, const auto& edit, const Proposal& proposal) {
  const PixelSize image = proposal.images.at(edit.image());
  sprite.set_image(edit.image());
  *sprite.mutable_source() = edit.has_source() ? checked_source(edit.source(), image)
                                               : to_message(PixelRect{0, 0, image.width, image.height});
}

void remove_terrain(stored::OutlineRecord& change, const Outline& outline, const Terrain& terrain) {
  for (const CornerSet& set : outline.corner_sets) {
    if (std::ranges::count(set.terrains, terrain.id) == 0) continue;
    throw Refused(v1::Refusal::IN_USE, "The terrain {} belongs to the tileset {}. Change or remove that.",
                  quote(terrain.name), quote(outline.find(set.tileset)->name));
  }
  entry_for(*change.mutable_terrains(), terrain.id).set_exists(false);
}

void remove_tileset(stored::OutlineRecord& change, const Outline& outline, const Tileset& tileset) {
  entry_for(*change.mutable_tilesets(), tileset.id).set_exists(false);
  for (const CornerSet& set : outline.corner_sets) {
    if (set.tileset != tileset.id) continue;
    for (const TerrainId id : set.terrains) {
      const Terrain* terrain = outline.find(id);
      if (terrain != nullptr && terrain->sheet.tiles.empty())
        entry_for(*change.mutable_terrains(), id).set_exists(false);
    }
  }
}

}  // namespace

stored::OutlineRecord add_terrain(const Proposal& proposal) {
  const v1::AddTerrain& edit = proposal.edit.add_terrain();
  stored::OutlineRecord change;
  OutlineEntry& terrain = *change.add_terrains();
  terrain = checked_new_entry(proposal, stored::LibraryEntry::TERRAIN, edit.name());
  *terrain.mutable_sheet() = checked_sheet(edit.sheet(), proposal);
  if (edit.background()) {
    check_on_corners(terrain.name(), from_message(terrain.sheet()), "background");
    const Layer& layer = layer_named(proposal.contents.map().outline, edit.layer(), LayerKind::tiles);
    entry_for(*change.mutable_layers(), layer.id).set_background_terrain(terrain.id());
  }
  return change;
}

stored::OutlineRecord change_terrain(const Proposal& proposal) {
  const v1::ChangeTerrain& edit = proposal.edit.change_terrain();
  const Outline& outline = proposal.contents.map().outline;
  const TerrainId id = terrain_named(outline, edit.terrain()).id;
  stored::OutlineRecord change;
  OutlineEntry& terrain = entry_for(*change.mutable_terrains(), id);
  if (edit.has_name()) set_checked_name("terrain", terrain, edit.name());
  if (edit.has_sheet()) *terrain.mutable_sheet() = checked_sheet(edit.sheet(), proposal);
  if (edit.has_position()) {
    reorder(proposal.contents.outline_record().terrains(), *change.mutable_terrains(), raw(id),
            edit.position());
  }
  return change;
}

stored::OutlineRecord add_sprite(const Proposal& proposal) {
  const v1::AddSprite& edit = proposal.edit.add_sprite();
  stored::OutlineRecord change;
  OutlineEntry& sprite = *change.add_sprites();
  sprite = checked_new_entry(proposal, stored::LibraryEntry::SPRITE, edit.name());
  set_picture(sprite, edit, proposal);
  return change;
}

stored::OutlineRecord change_sprite(const Proposal& proposal) {
  const v1::ChangeSprite& edit = proposal.edit.change_sprite();
  stored::OutlineRecord change;
  OutlineEntry& sprite =
      entry_for(*change.mutable_sprites(), sprite_named(proposal.contents.map().outline, edit.sprite()).id);
  if (edit.has_name()) set_checked_name("sprite", sprite, edit.name());
  if (!edit.image().empty()) {
    set_picture(sprite, edit, proposal);
  } else if (edit.has_source()) {
    throw Refused(v1::Refusal::INVALID, "A sprite's source is a part of its new image. Give the image too.");
  }
  return change;
}

stored::OutlineRecord remove_entry(const Proposal& proposal) {
  const v1::RemoveEntry& edit = proposal.edit.remove_entry();
  const Outline& outline = proposal.contents.map().outline;
  stored::OutlineRecord change;
  switch (edit.entry_case()) {
    case v1::RemoveEntry::kTerrain:
      remove_terrain(change, outline, terrain_named(outline, edit.terrain()));
      break;
    case v1::RemoveEntry::kSprite:
      entry_for(*change.mutable_sprites(), sprite_named(outline, edit.sprite()).id).set_exists(false);
      break;
    case v1::RemoveEntry::kTileset:
      remove_tileset(change, outline, tileset_named(outline, edit.tileset()));
      break;
    case v1::RemoveEntry::kType:
      entry_for(*change.mutable_types(), type_named(outline, edit.type()).id).set_exists(false);
      break;
    case v1::RemoveEntry::kPrefab:
      entry_for(*change.mutable_prefabs(), prefab_named(outline, edit.prefab()).id).set_exists(false);
      break;
    case v1::RemoveEntry::ENTRY_NOT_SET:
      throw Refused(
          v1::Refusal::INVALID,
          R"(There is nothing to remove. Give "terrain", "sprite", "tileset", "type" or "prefab".)");
  }
  return change;
}

}  // namespace cotile
