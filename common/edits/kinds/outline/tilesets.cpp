// Edits of tilesets and their tiles.

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "common/edits/data/value_checks.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

void check_extras(const std::string& extras, const Proposal& proposal) {
  if (const std::optional<std::string> fault = proposal.settings.fault_in_extras(extras))
    throw Refused(v1::Refusal::INVALID, "The tileset's extras cannot be read. {}", *fault);
}

void check_tile_info(const Tileset& tileset, const TileInfo& info, const Proposal& proposal) {
  check_data(info.data, "A tile's properties");
  for (const AnimationFrame frame : info.animation) {
    if (tileset.has(frame.index)) continue;
    throw Refused(v1::Refusal::NOT_FOUND, "An animation shows tile {}, which the tileset {} does not have.",
                  frame.index, quote(tileset.name));
  }
  for (const Object& shape : info.collision) {
    check_values(shape);
    check_extras(shape.extras, proposal);
  }
}

void check_tileset_bytes(std::size_t bytes) {
  if (bytes <= tileset_bytes_max) return;
  throw Refused(v1::Refusal::TOO_LARGE, "With the data of its tiles, a tileset may have {} bytes. Split it.",
                tileset_bytes_max);
}

void cut_checked_grid(Tileset& tileset, const ImageId& image, const Proposal& proposal) {
  const auto [lowest, highest] =
      std::minmax({tileset.tile.width - 1, tileset.tile.height - 1, tileset.margin, tileset.spacing});
  if (lowest < 0 || highest >= tile_reach_max) {
    throw Refused(v1::Refusal::INVALID,
                  "A tile's sides run from 1 to {} pixels, and the margin and spacing from 0.",
                  tile_reach_max);
  }
  const PixelSize size = proposal.images.at(image);
  tileset.pictures.clear();
  cut_grid(tileset, image, size);
  if (tileset.count > 0) return;
  throw Refused(v1::Refusal::INVALID,
                "The image is {}x{} pixels, which holds no tile of {}x{}. Check the tile size.", size.width,
                size.height, tileset.tile.width, tileset.tile.height);
}

Tileset with_grid(const Tileset& before, const v1::TileGrid& grid, const Proposal& proposal) {
  Tileset after = before;
  if (grid.has_tile()) after.tile = from_message(grid.tile());
  if (grid.has_margin()) after.margin = grid.margin();
  if (grid.has_spacing()) after.spacing = grid.spacing();
  cut_checked_grid(after, grid.image(), proposal);
  if (!after.extras.empty() && after.extras_columns == 0 && after.columns != before.columns)
    after.extras_columns = before.columns;

  carry_tiles_over(before, after);
  return after;
}

void measure_pictures(Tileset& tileset, const Proposal& proposal) {
  if (tileset.pictures.empty() || tileset.pictures.rbegin()->first >= tile_number_max)
    throw Refused(v1::Refusal::INVALID, "A tileset needs an image, or pictures with indexes below {}.",
                  tile_number_max);
  tileset.columns = 0;
  tileset.count = tileset.pictures.rbegin()->first + 1;
  tileset.tile = {};
  for (auto& [index, picture] : tileset.pictures) {
    const PixelSize size = proposal.images.at(picture.image);
    if (picture.source == PixelRect{}) picture.source = {0, 0, size.width, size.height};
    checked_source(to_message(picture.source), size);
    tileset.tile = {std::max(tileset.tile.width, picture.source.width),
                    std::max(tileset.tile.height, picture.source.height)};
  }
}

Tileset from_source(const v1::TilesetSource& source, const std::string& name, const Proposal& proposal) {
  check_tileset_bytes(source.ByteSizeLong());
  Tileset tileset = from_message(source.tileset());
  tileset.name = name;
  if (tileset.image.empty()) {
    measure_pictures(tileset, proposal);
  } else {
    cut_checked_grid(tileset, source.tileset().image(), proposal);
  }
  check_extras(tileset.extras, proposal);
  check_data(tileset.data, "The tileset's properties");
  for (auto& [index, info] : tileset.tiles) {
    std::erase_if(info.animation, [&](AnimationFrame frame) { return !tileset.has(frame.index); });
    check_tile_info(tileset, info, proposal);
  }
  return tileset;
}

// Gives the source's terrains ids on this map. Those of the tileset's earlier corner sets are matched by
// name, or by position if there are as many as before. Any that are left over are removed.
std::map<TerrainId, TerrainId> write_terrains(OutlineDraft& draft, const v1::TilesetSource& source,
                                              const std::vector<const Terrain*>& earlier) {
  constexpr ArtKind kind = stored::LibraryEntry::TERRAIN;
  const auto has_name_of = [](const std::string& name) {
    return [&name](const auto& other) { return other.name() == name; };
  };
  const auto is_named_again = [&](const Terrain* terrain) {
    return std::ranges::any_of(source.terrains(), has_name_of(terrain->name));
  };
  std::vector<const Terrain*> left_over = earlier;
  std::map<TerrainId, TerrainId> ids;
  for (int position = 0; position < source.terrains_size(); ++position) {
    const v1::Terrain& terrain = source.terrains(position);
    auto match = std::ranges::find(left_over, terrain.name(), &Terrain::name);
    if (match == left_over.end() && std::ssize(earlier) == source.terrains_size()) {
      const Terrain* in_its_place = earlier.at(static_cast<std::size_t>(position));
      if (!is_named_again(in_its_place)) match = std::ranges::find(left_over, in_its_place);
    }
    OutlineEntry entry;
    if (match != left_over.end()) {
      entry.set_id(raw((*match)->id));
      if ((*match)->sheet.tiles.empty()) entry.mutable_sheet()->set_kind(terrain.sheet().kind());
      left_over.erase(match);
    } else {
      entry = checked_new_entry(draft, kind, draft.unused_name(kind, terrain.name()));
      entry.mutable_sheet()->set_kind(terrain.sheet().kind());
    }
    check_data(from_message(terrain.data()), "A terrain's properties");
    entry.clear_data();
    put_data_change(difference({}, from_message(terrain.data())), *entry.mutable_data());
    overwrite_data(entry, entry_with_id(draft.record().terrains(), entry.id()));
    ids[narrow<TerrainId>(terrain.id())] = static_cast<TerrainId>(entry.id());
    draft.write(kind, entry);
  }
  for (const Terrain* terrain : left_over) {
    if (terrain->sheet.tiles.empty()) draft.set_exists(kind, raw(terrain->id), false);
  }
  return ids;
}

std::vector<CornerSet> checked_corner_sets(const v1::TilesetSource& source) {
  std::vector<CornerSet> sets;
  for (const v1::CornerSet& message : source.corner_sets()) {
    for (const CornerSet::Choice& choice : sets.emplace_back(from_message(message)).choices) {
      if (std::isfinite(choice.weight) && choice.weight >= 0) continue;
      throw Refused(v1::Refusal::INVALID, "A corner set's tile cannot have the weight {}.", choice.weight);
    }
  }
  return sets;
}

// For both AddTileset and ChangeTileset. `before` has the defaults for a grid.
void write_art(OutlineDraft& draft, OutlineEntry& entry, const Tileset& before, const auto& edit,
               const Proposal& proposal) {
  const Outline& outline = proposal.contents.map().outline;
  std::vector<CornerSet> sets = outline.corner_sets;
  std::erase_if(sets, [&](const CornerSet& set) { return set.tileset != before.id; });
  const Tileset given = edit.has_grid() ? with_grid(before, edit.grid(), proposal)
                                        : from_source(edit.source(), before.name, proposal);
  Tileset after = given;
  if (!draft.number_tiles(entry.id(), after))
    throw Refused(v1::Refusal::TOO_LARGE, "The map has too few of its {} tile numbers left.",
                  tile_number_max);
  check_tileset(after);
  if (edit.has_grid()) return put_tileset(entry, after, carried_over(sets, before, after, std::identity{}));

  std::vector<const Terrain*> earlier;
  for (const CornerSet& set : sets) {
    for (const TerrainId id : set.terrains) earlier.push_back(outline.find(id));
  }
  std::erase(earlier, nullptr);
  std::map<TerrainId, TerrainId> ids = write_terrains(draft, edit.source(), earlier);
  put_tileset(entry, after, carried_over(checked_corner_sets(edit.source()), given, after, [&](TerrainId id) {
                return ids[id];
              }));
  put_data_change(difference(before.data, after.data), *entry.mutable_data());
}

// An import may have brought two of one name, so this is checked only for a name that is given now.
void check_tileset_name_free(const OutlineDraft& draft, const std::string& name) {
  if (draft.unused_name(stored::LibraryEntry::TILESET, name) == name) return;
  throw Refused(v1::Refusal::ALREADY_EXISTS,
                "There is already a tileset named {}. Choose another name, or change that one.", quote(name));
}

}  // namespace

stored::OutlineRecord add_tileset(const Proposal& proposal) {
  const v1::AddTileset& edit = proposal.edit.add_tileset();
  OutlineDraft draft = draft_for(proposal);
  check_tileset_name_free(draft, edit.name());
  OutlineEntry entry = checked_new_entry(draft, stored::LibraryEntry::TILESET, edit.name());
  const Tileset blank{
      .name = edit.name(), .tile = proposal.contents.map().outline.tile, .id = TilesetId{entry.id()}};
  write_art(draft, entry, blank, edit, proposal);
  draft.write(stored::LibraryEntry::TILESET, std::move(entry));
  return draft.change();
}

stored::OutlineRecord change_tileset(const Proposal& proposal) {
  const v1::ChangeTileset& edit = proposal.edit.change_tileset();
  const Tileset& before = tileset_named(proposal.contents.map().outline, edit.tileset());
  OutlineDraft draft = draft_for(proposal);
  OutlineEntry entry;
  entry.set_id(raw(before.id));
  if (edit.has_name() && edit.name() != before.name) check_tileset_name_free(draft, edit.name());
  if (edit.has_name()) set_checked_name("tileset", entry, edit.name());
  if (edit.art_case() != v1::ChangeTileset::ART_NOT_SET) write_art(draft, entry, before, edit, proposal);
  omit_unchanged_tiles(entry, before);
  draft.write(stored::LibraryEntry::TILESET, std::move(entry));
  return draft.change();
}

stored::OutlineRecord change_tile(const Proposal& proposal) {
  const v1::ChangeTile& edit = proposal.edit.change_tile();
  const Outline& outline = proposal.contents.map().outline;
  const Tile tile{edit.tile()};
  check_tile(outline, tile);
  const Tileset& tileset = *tileset_of(outline.tilesets, tile);
  check_tileset_bytes(to_message(tileset).ByteSizeLong() + edit.ByteSizeLong());
  v1::Tileset::Tile given;
  *given.mutable_animation() = edit.animation().frames();
  *given.mutable_collision() = edit.collision().shapes();
  check_tile_info(tileset, from_message(given), proposal);

  const TileInfo* info = info_of(outline.tilesets, tile);
  v1::ChangeTile checked = edit;
  *checked.mutable_data() =
      checked_data_change(proposal, info == nullptr ? CustomData{} : info->data, edit.data());
  stored::OutlineRecord change;
  put_tile_change(entry_for(*change.mutable_tilesets(), tileset.id), std::move(checked), tileset);
  return change;
}

}  // namespace cotile
