#include "tests/simulation/faults/details.hpp"

namespace cotile::simulation {
namespace {

std::string value_in(const auto& properties) {
  const auto found = properties.find(property_key);
  return found == properties.end() ? "" : found->second;
}

void draw_property(const v1::DataChange& change, std::string& value) {
  if (!change.remove_properties().empty()) value.clear();
  if (!change.set_properties().empty()) value = value_in(change.set_properties());
}

void draw_tileset(const OutlineEntry& entry, Details& details) {
  draw_property(entry.tile_change().data(), details.tile_property);
  if (!entry.has_tileset()) return;
  const v1::Tileset& tileset = entry.tileset();
  details.tileset_columns = tileset.columns();
  if (entry.keeps_tiles()) return;
  details.tile_property = tileset.tiles().empty() ? "" : value_in(tileset.tiles(0).data().properties());
}

}  // namespace

Details details_of(const Outline& outline) {
  const Tileset& tileset = outline.tilesets.at(0);
  Details details{.map_property = value_in(outline.data.properties),
                  .tile_property = tileset.tiles.empty() ? "" : value_in(tileset.tiles.at(0).data.properties),
                  .sprite_image = outline.sprites.at(0).image,
                  .tileset_columns = tileset.columns,
                  .opacity = outline.layers.at(0).style.opacity};
  for (const TypeDefinition& type : outline.types) details.types.insert(raw(type.id));
  return details;
}

void draw(const stored::OutlineRecord& write, Details& details) {
  draw_property(write.data(), details.map_property);
  for (const OutlineEntry& tileset : write.tilesets()) {
    if (tileset.id() == 1) draw_tileset(tileset, details);
  }
  for (const OutlineEntry& sprite : write.sprites()) details.sprite_image = sprite.image();
  for (const OutlineEntry& layer : write.layers()) {
    if (layer.has_style()) details.opacity = layer.style().opacity();
    if (layer.has_style_change()) details.opacity = layer.style_change().opacity();
  }
  for (const OutlineEntry& type : write.types()) {
    if (type.exists()) details.types.insert(type.id());
    if (type.has_exists() && !type.exists()) details.types.erase(type.id());
  }
}

}  // namespace cotile::simulation
