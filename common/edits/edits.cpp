// Names and references. The rest of edits.hpp is defined in kinds/, beside the kinds of edit that use it.

#include "common/edits/edits.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/text.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/projection.hpp"
#include "common/wire/interpret.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

using v1::Refusal;

constexpr std::size_t names_listed_max = 12;

template <typename Entry>
std::string choices(const std::vector<Entry>& entries) {
  if (entries.empty()) return "The map has none, so add one first.";
  const std::size_t listed = std::min(entries.size(), names_listed_max);
  std::string names;
  for (std::size_t i = 0; i < listed; ++i) names += (i == 0 ? "" : ", ") + quote(entries[i].name);
  if (listed < entries.size()) names += fmt::format(" and {} more", entries.size() - listed);
  return fmt::format("The map has {}.", names);
}

template <typename Entry>
const Entry& entry_named(const std::vector<Entry>& entries, std::string_view what,
                         std::string_view reference) {
  if (const Entry* entry = find_named(entries, reference)) return *entry;
  if (reference.empty()) throw Refused(Refusal::INVALID, "Name a {}. {}", what, choices(entries));
  throw Refused(Refusal::NOT_FOUND, "There is no {} {}. {}", what, quote(reference), choices(entries))
      .or_plainly(reference.starts_with('#') ? fmt::format("That {} has been removed.", what) : "");
}

std::string_view noun_for(LayerKind kind) {
  constexpr std::array<std::string_view, 4> nouns{"tile layer", "scenery layer", "group", "picture layer"};
  return nouns.at(raw(kind));
}

}  // namespace

std::string quote(std::string_view text) {
  return '"' + printable(text, name_bytes_max) + '"';
}

std::string label_of(const Object& object, const Outline& outline) {
  const Sprite* sprite = outline.find(object.sprite);
  const std::string kind = sprite != nullptr ? sprite->name : "object";
  if (!object.name.empty()) return fmt::format("{} {}", kind, quote(object.name));
  const CellRect cells = cells_touching(object, outline);
  return fmt::format("{} near the cell {},{}", kind, cells.x, cells.y);
}

void check_name(std::string_view what, std::string_view name) {
  if (name.find_first_not_of(' ') == std::string_view::npos) {
    throw Refused(Refusal::INVALID, "The {} name is blank. Give one with a letter or a digit in it.", what);
  }
  if (name.size() > name_bytes_max) {
    throw Refused(Refusal::TOO_LARGE, "The {} name {} is {} bytes long. Shorten it to {}.", what, quote(name),
                  name.size(), name_bytes_max);
  }
  if (!is_printable(name)) {
    throw Refused(Refusal::INVALID,
                  "The {} name {} holds a control character or is not UTF-8. Use plain text.", what,
                  quote(name));
  }
  if (name.starts_with('#')) {
    throw Refused(Refusal::INVALID,
                  R"(The {} name {} starts with "#", which marks an id. Start it another way.)", what,
                  quote(name));
  }
}

CellRect checked_cells(std::string_view what, const v1::Rect& rect) {
  const CellRect cells{rect.x(), rect.y(), rect.width(), rect.height()};
  if (cells.empty() || cells.width > map_side_max || cells.height > map_side_max) {
    throw Refused(cells.empty() ? Refusal::INVALID : Refusal::TOO_LARGE,
                  "A {} cannot be {}x{} cells. Give each side 1 to {}.", what, cells.width, cells.height,
                  map_side_max);
  }
  if (cells.x < -coordinate_max || cells.x > coordinate_max - cells.width || cells.y < -coordinate_max ||
      cells.y > coordinate_max - cells.height) {
    throw Refused(Refusal::TOO_LARGE,
                  "A {} of {}x{} cells at {},{} lies too far out. Keep it within {} cells of 0,0.", what,
                  cells.width, cells.height, cells.x, cells.y, coordinate_max);
  }
  return cells;
}

const Layer& layer_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.layers, "layer", reference);
}

const Layer& layer_named(const Outline& outline, std::string_view reference, LayerKind kind) {
  if (const Layer* layer = find_layer(outline, reference, kind)) return *layer;
  if (reference.empty())
    throw Refused(Refusal::NOT_FOUND, "The map has no {}. Add one first.", noun_for(kind));
  const Layer& other = layer_named(outline, reference);
  throw Refused(Refusal::INVALID, "The layer {} is a {}. Name a {}, or none for the lowest.",
                quote(other.name), noun_for(other.kind), noun_for(kind));
}

const Terrain& terrain_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.terrains, "terrain", reference);
}

const Sprite& sprite_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.sprites, "sprite", reference);
}

const Tileset& tileset_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.tilesets, "tileset", reference);
}

const TypeDefinition& type_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.types, "type", reference);
}

Tile tile_named(const Outline& outline, std::string_view tileset_reference, std::uint32_t index) {
  const Tileset& tileset = tileset_named(outline, tileset_reference);
  if (tileset.has(index)) return Tile{tileset.first + index};
  throw Refused(v1::Refusal::NOT_FOUND, "The tileset {} has no tile {}. Its last is {}.", quote(tileset.name),
                index, tileset.count - 1);
}

const Prefab& prefab_named(const Outline& outline, std::string_view reference) {
  return entry_named(outline.prefabs, "prefab", reference);
}

void check_on_corners(std::string_view terrain, const Sheet& sheet, std::string_view role) {
  if (sheet.kind == TerrainKind::corner) return;
  throw Refused(v1::Refusal::INVALID,
                "{} lies on cells, so it cannot be a layer's {}. Fill the layer with it instead.",
                quote(terrain), role);
}

const Terrain& corner_terrain_named(const Outline& outline, std::string_view reference,
                                    std::string_view role) {
  const Terrain& terrain = terrain_named(outline, reference);
  check_on_corners(terrain.name, terrain.sheet, role);
  return terrain;
}

}  // namespace cotile
