#include <algorithm>

#include "common/wire/convert.hpp"

namespace cotile {
namespace {

v1::Tileset::Tile tile_message(std::uint32_t index, const TileInfo& info) {
  v1::Tileset::Tile message;
  message.set_index(index);
  if (info.data != CustomData{}) *message.mutable_data() = to_message(info.data);
  for (const AnimationFrame frame : info.animation) {
    v1::Tileset::Frame& added = *message.add_animation();
    added.set_index(frame.index);
    added.set_duration_ms(frame.duration_ms);
  }
  for (const Object& shape : info.collision) *message.add_collision() = to_message(shape);
  return message;
}

std::string bytes_of(CellCorners terrains) {
  std::string bytes;
  for (const TerrainId terrain : terrains) bytes.push_back(static_cast<char>(terrain));
  return bytes;
}

CellCorners four_terrains(std::string_view bytes) {
  CellCorners terrains{};
  std::ranges::transform(bytes.substr(0, terrains.size()), terrains.begin(),
                         [](char byte) { return static_cast<TerrainId>(byte); });
  return terrains;
}

}  // namespace

v1::Tileset::Numbering to_message(TileNumbering numbering) {
  v1::Tileset::Numbering message;
  message.set_first(numbering.first);
  message.set_count(numbering.count);
  message.set_columns(numbering.columns);
  return message;
}

TileNumbering from_message(const v1::Tileset::Numbering& message) {
  return {message.first(), message.count(), message.columns()};
}

TileInfo from_message(const v1::Tileset::Tile& message) {
  TileInfo info{.data = from_message(message.data())};
  for (const v1::Tileset::Frame& frame : message.animation())
    info.animation.push_back({frame.index(), frame.duration_ms()});
  for (const v1::Object& shape : message.collision()) info.collision.push_back(from_message(shape));
  return info;
}

v1::Tileset to_message(const Tileset& tileset) {
  v1::Tileset message;
  message.set_name(tileset.name);
  message.set_first(tileset.first);
  message.set_count(tileset.count);
  *message.mutable_tile() = to_message(tileset.tile);
  *message.mutable_offset() = to_message(tileset.offset);
  message.set_image(tileset.image);
  *message.mutable_image_size() = to_message(tileset.image_size);
  message.set_columns(tileset.columns);
  message.set_margin(tileset.margin);
  message.set_spacing(tileset.spacing);
  for (const auto& [index, picture] : tileset.pictures) {
    v1::Tileset::Picture& added = *message.add_pictures();
    added.set_index(index);
    added.set_image(picture.image);
    *added.mutable_source() = to_message(picture.source);
  }
  message.set_extras(tileset.extras);
  message.set_id(raw(tileset.id));
  if (tileset.data != CustomData{}) *message.mutable_data() = to_message(tileset.data);
  for (const auto& [index, info] : tileset.tiles) *message.add_tiles() = tile_message(index, info);
  for (const TileNumbering former : tileset.former) *message.add_former() = to_message(former);
  message.set_extras_columns(tileset.extras_columns);
  return message;
}

Tileset from_message(const v1::Tileset& message) {
  Tileset tileset{.name = message.name(),
                  .first = message.first(),
                  .count = message.count(),
                  .tile = from_message(message.tile()),
                  .offset = point_from<Pixel>(message.offset()),
                  .image = message.image(),
                  .image_size = from_message(message.image_size()),
                  .columns = message.columns(),
                  .margin = message.margin(),
                  .spacing = message.spacing(),
                  .extras = message.extras(),
                  .id = TilesetId{message.id()},
                  .data = from_message(message.data()),
                  .extras_columns = message.extras_columns()};
  for (const v1::Tileset::Tile& tile : message.tiles()) tileset.tiles[tile.index()] = from_message(tile);
  for (const v1::Tileset::Numbering& former : message.former())
    tileset.former.push_back(from_message(former));
  for (const v1::Tileset::Picture& picture : message.pictures()) {
    tileset.pictures[picture.index()] = {picture.image(), rect_from<PixelRect>(picture.source())};
  }
  return tileset;
}

v1::CornerSet to_message(const CornerSet& set) {
  v1::CornerSet message;
  message.set_tileset(raw(set.tileset));
  message.set_kind(static_cast<v1::Sheet::Kind>(set.kind));
  for (const TerrainId terrain : set.terrains) message.add_terrains(raw(terrain));
  for (const CornerSet::Choice& choice : set.choices) {
    v1::CornerSet::Choice& added = *message.add_choices();
    added.set_corners(bytes_of(choice.corners));
    if (set.kind != TerrainKind::corner) added.set_sides(bytes_of(choice.sides));
    added.set_tile(raw(choice.tile));
    added.set_weight(choice.weight);
  }
  return message;
}

CornerSet from_message(const v1::CornerSet& message) {
  CornerSet set{.tileset = TilesetId{message.tileset()}, .kind = narrow<TerrainKind>(message.kind())};
  for (const std::uint32_t terrain : message.terrains())
    set.terrains.push_back(static_cast<TerrainId>(terrain));
  for (const v1::CornerSet::Choice& choice : message.choices()) {
    set.choices.push_back({four_terrains(choice.corners()), Tile{choice.tile()}, choice.weight(),
                           four_terrains(choice.sides())});
  }
  return set;
}

}  // namespace cotile
