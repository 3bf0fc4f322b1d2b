#include "common/wire/convert.hpp"

namespace cotile {
namespace {

v1::Layer to_message(const Layer& layer) {
  v1::Layer message;
  message.set_id(raw(layer.id));
  message.set_name(layer.name);
  message.set_kind(static_cast<v1::Layer::Kind>(layer.kind));
  message.set_hidden(layer.hidden);
  message.set_base_terrain(raw(layer.base));
  message.set_background_terrain(raw(layer.background));
  if (layer.data != CustomData{}) *message.mutable_data() = cotile::to_message(layer.data);
  if (layer.style != LayerStyle{}) *message.mutable_style() = cotile::to_message(layer.style);
  return message;
}

v1::Sprite to_message(const Sprite& sprite) {
  v1::Sprite message;
  message.set_id(raw(sprite.id));
  message.set_name(sprite.name);
  message.set_image(sprite.image);
  *message.mutable_source() = cotile::to_message(sprite.source);
  return message;
}

}  // namespace

v1::Size to_message(PixelSize size) {
  v1::Size message;
  message.set_width(size.width);
  message.set_height(size.height);
  return message;
}

v1::Sheet to_message(const Sheet& sheet) {
  v1::Sheet message;
  message.set_image(sheet.image);
  *message.mutable_tile() = to_message(sheet.tile);
  for (const SheetTile& tile : sheet.tiles) {
    v1::Sheet::Tile& added = *message.add_tiles();
    added.set_mask(tile.mask);
    added.set_x(tile.source.x);
    added.set_y(tile.source.y);
    added.set_weight(tile.weight);
    for (const Pixel quarter : tile.quarters) *added.add_quarters() = to_message(quarter);
  }
  message.set_kind(static_cast<v1::Sheet::Kind>(sheet.kind));
  for (const Pixel shift : sheet.frames) *message.add_frames() = to_message(shift);
  message.set_frame_ms(sheet.frame_ms);
  return message;
}

v1::Terrain to_message(const Terrain& terrain) {
  v1::Terrain message;
  message.set_id(raw(terrain.id));
  message.set_name(terrain.name);
  *message.mutable_sheet() = to_message(terrain.sheet);
  if (terrain.data != CustomData{}) *message.mutable_data() = to_message(terrain.data);
  return message;
}

v1::Lock to_message(const Lock& lock) {
  v1::Lock message;
  message.set_id(raw(lock.id));
  message.set_owner(lock.owner);
  message.set_owner_name(lock.owner_name);
  if (lock.layer) message.set_layer(raw(*lock.layer));
  if (lock.cells) *message.mutable_cells() = to_message(*lock.cells);
  message.set_note(lock.note);
  return message;
}

v1::Outline to_message(const Outline& outline) {
  v1::Outline message = fixed_parts_of(outline);
  *message.mutable_bounds() = to_message(outline.bounds);
  *message.mutable_tile() = to_message(outline.tile);
  for (const Layer& layer : outline.layers) *message.add_layers() = to_message(layer);
  for (const Terrain& terrain : outline.terrains) *message.add_terrains() = to_message(terrain);
  for (const Sprite& sprite : outline.sprites) *message.add_sprites() = to_message(sprite);
  for (const Lock& lock : outline.locks) *message.add_locks() = to_message(lock);
  for (const Tileset& tileset : outline.tilesets) *message.add_tilesets() = to_message(tileset);
  for (const CornerSet& set : outline.corner_sets) *message.add_corner_sets() = to_message(set);
  for (const TypeDefinition& type : outline.types) *message.add_types() = to_message(type);
  if (outline.data != CustomData{}) *message.mutable_data() = to_message(outline.data);
  for (const Prefab& prefab : outline.prefabs) {
    v1::Prefab& added = *message.add_prefabs();
    added.set_id(raw(prefab.id));
    added.set_name(prefab.name);
    added.set_fragment(prefab.fragment);
  }
  message.set_project(outline.project);
  return message;
}

PixelSize from_message(const v1::Size& message) {
  return {message.width(), message.height()};
}

Sheet from_message(const v1::Sheet& message) {
  Sheet sheet{.image = message.image(),
              .tile = from_message(message.tile()),
              .kind = narrow<TerrainKind>(message.kind()),
              .frame_ms = message.frame_ms()};
  for (const v1::Point& shift : message.frames()) sheet.frames.push_back(point_from<Pixel>(shift));
  for (const v1::Sheet::Tile& tile : message.tiles()) {
    sheet.tiles.push_back({narrow<Mask>(tile.mask()), {tile.x(), tile.y()}, tile.weight()});
  }
  return sheet;
}

SheetCut from_message(const v1::SheetSource& message) {
  SheetCut cut{.layout = narrow<SheetLayout>(message.layout()),
               .margin = message.margin(),
               .spacing = message.spacing(),
               .variants = message.variants() == 0 ? 1 : message.variants(),
               .frames = message.frames() == 0 ? 1 : message.frames(),
               .frame_ms = message.frame_ms(),
               .listed = from_message(message.listed())};
  if (message.has_at()) cut.at = point_from<Cell>(message.at());
  if (message.has_tile()) cut.tile = from_message(message.tile());
  return cut;
}

Lock from_message(const v1::Lock& message) {
  Lock lock{.id = LockId{message.id()},
            .owner = message.owner(),
            .owner_name = message.owner_name(),
            .note = message.note()};
  if (message.layer() != 0) lock.layer = LayerId{message.layer()};
  if (message.has_cells()) lock.cells = rect_from<CellRect>(message.cells());
  return lock;
}

Stagger from_message(const v1::Stagger& message) {
  return {message.columns(), message.even(), message.hexagonal(), message.side()};
}

Outline from_message(const v1::Outline& message) {
  Outline outline{.bounds = rect_from<CellRect>(message.bounds()), .tile = from_message(message.tile())};
  for (const v1::Layer& layer : message.layers()) {
    outline.layers.push_back({.id = LayerId{layer.id()},
                              .name = layer.name(),
                              .kind = narrow<LayerKind>(layer.kind()),
                              .hidden = layer.hidden(),
                              .base = narrow<TerrainId>(layer.base_terrain()),
                              .background = narrow<TerrainId>(layer.background_terrain()),
                              .style = layer.has_style() ? from_message(layer.style()) : LayerStyle{},
                              .data = from_message(layer.data())});
  }
  for (const v1::Terrain& terrain : message.terrains()) {
    outline.terrains.push_back({narrow<TerrainId>(terrain.id()), terrain.name(),
                                from_message(terrain.sheet()), from_message(terrain.data())});
  }
  for (const v1::Sprite& sprite : message.sprites()) {
    outline.sprites.push_back(
        {SpriteId{sprite.id()}, sprite.name(), sprite.image(), rect_from<PixelRect>(sprite.source())});
  }
  for (const v1::Prefab& prefab : message.prefabs())
    outline.prefabs.push_back({PrefabId{prefab.id()}, prefab.name(), prefab.fragment()});
  for (const v1::Lock& lock : message.locks()) outline.locks.push_back(from_message(lock));
  for (const v1::Tileset& tileset : message.tilesets()) outline.tilesets.push_back(from_message(tileset));
  for (const v1::CornerSet& set : message.corner_sets()) outline.corner_sets.push_back(from_message(set));
  for (const v1::TypeDefinition& type : message.types()) outline.types.push_back(from_message(type));
  outline.data = from_message(message.data());
  outline.project = message.project();
  take_fixed_parts(outline, message);
  return outline;
}

v1::Layer::Style to_message(const LayerStyle& style) {
  v1::Layer::Style message;
  message.set_group(raw(style.group));
  message.set_offset_x(style.offset_x);
  message.set_offset_y(style.offset_y);
  message.set_opacity(style.opacity);
  message.set_tint(style.tint);
  message.set_listed_order(style.listed_order);
  message.set_image(style.image);
  *message.mutable_image_size() = to_message(style.image_size);
  message.set_repeat_x(style.repeat_x);
  message.set_repeat_y(style.repeat_y);
  message.set_extras(style.extras);
  if (style.parallax_x != 1) message.set_parallax_x(style.parallax_x);
  if (style.parallax_y != 1) message.set_parallax_y(style.parallax_y);
  return message;
}

LayerStyle from_message(const v1::Layer::Style& message) {
  return {.group = LayerId{message.group()},
          .offset_x = message.offset_x(),
          .offset_y = message.offset_y(),
          .opacity = message.opacity(),
          .tint = message.tint(),
          .listed_order = message.listed_order(),
          .image = message.image(),
          .image_size = from_message(message.image_size()),
          .repeat_x = message.repeat_x(),
          .repeat_y = message.repeat_y(),
          .extras = message.extras(),
          .parallax_x = message.has_parallax_x() ? message.parallax_x() : 1,
          .parallax_y = message.has_parallax_y() ? message.parallax_y() : 1};
}

v1::Outline fixed_parts_of(const Outline& outline) {
  v1::Outline message;
  if (outline.isometric_origin) *message.mutable_isometric_origin() = to_message(*outline.isometric_origin);
  message.set_extras(outline.extras);
  if (const std::optional<Stagger> stagger = outline.stagger) {
    message.mutable_stagger()->set_columns(stagger->columns);
    message.mutable_stagger()->set_even(stagger->even);
    message.mutable_stagger()->set_hexagonal(stagger->hexagonal);
    message.mutable_stagger()->set_side(stagger->side);
  }
  return message;
}

void take_fixed_parts(Outline& outline, const v1::Outline& message) {
  outline.isometric_origin.reset();
  outline.stagger.reset();
  if (message.has_isometric_origin())
    outline.isometric_origin = point_from<Pixel>(message.isometric_origin());
  if (message.has_stagger()) outline.stagger = from_message(message.stagger());
  outline.extras = message.extras();
}

}  // namespace cotile
