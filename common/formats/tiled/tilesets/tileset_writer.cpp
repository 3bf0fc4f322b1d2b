#include "common/formats/tiled/tilesets/tileset_writer.hpp"

#include <algorithm>
#include <cctype>

#include <zlib.h>

#include "common/formats/tiled/tilesets/sheet_tileset.hpp"
#include "common/formats/tiled/tilesets/tile_data.hpp"
#include "common/image/png.hpp"

namespace cotile::tiled {
namespace {

// The checksum tells apart images with the same name, including those of other maps in the same folder.
std::string file_name_for(std::string_view stem, std::string_view png) {
  const std::string ending =
      fmt::format("-{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(png.data()), png.size()));
  if (stem.ends_with(ending)) stem.remove_suffix(ending.size());
  return safe_file_name(stem) + ending + ".png";
}

}  // namespace

std::string safe_file_name(std::string_view name) {
  constexpr std::size_t bytes_max = 64;
  std::string safe(name.empty() ? "image" : name.substr(0, bytes_max));
  std::ranges::replace_if(
      safe, [](unsigned char byte) { return byte >= 0x80 || (std::isalnum(byte) == 0 && byte != '-'); }, '_');
  if (safe.starts_with('-')) safe.front() = '_';
  return safe;
}

void write_measures(Node node, const Tileset& tileset) {
  set_text(node, "name", tileset.name);
  set_number(node, "tilewidth", tileset.tile.width);
  set_number(node, "tileheight", tileset.tile.height);
  set_number(node, "spacing", tileset.spacing);
  set_number(node, "margin", tileset.margin);
  set_number(node, "tilecount",
             tileset.pictures.empty() ? tileset.count : static_cast<std::uint32_t>(tileset.pictures.size()));
  set_number(node, "columns", tileset.columns);
}

void write_details(Node node, const Tileset& tileset, const Outline& outline) {
  add_extras(node, tileset.extras);
  write_tile_data(node, tileset, outline);
  if (tileset.offset == Pixel{}) return;
  const Node offset = node.prepend_child("tileoffset");
  set_number(offset, "x", tileset.offset.x);
  set_number(offset, "y", tileset.offset.y);
}

void add_image_element(Node owner, std::string_view source, PixelSize size) {
  const Node offset = owner.child("tileoffset");
  const Node image =
      offset.empty() ? owner.prepend_child("image") : owner.insert_child_after("image", offset);
  set_text(image, "source", source);
  set_number(image, "width", size.width);
  set_number(image, "height", size.height);
}

void TilesetWriter::write(Node map) {
  std::map<std::uint32_t, const Tileset*> by_first;
  for (const Tileset& tileset : outline_.tilesets) by_first[tileset.first] = &tileset;
  for (const auto& [first, tileset] : by_first) write_tileset(map, *tileset);
  for (const Terrain& terrain : outline_.terrains) {
    if (!terrain.sheet.tiles.empty()) write_sheet(map, terrain);
  }
  if (!outline_.sprites.empty()) write_sprites(map);
}

const Image& TilesetWriter::decoded(const ImageId& id) {
  if (id != decoded_id_) {
    decoded_ = decode_png(load_(id));
    decoded_id_ = id;
  }
  return decoded_;
}

void TilesetWriter::add_image(Node owner, std::string png, PixelSize size) {
  const std::string name = file_name_for(take_text(owner, note::image), png);
  files_[name] = std::move(png);
  add_image_element(owner, name, size);
}

// Part of an image becomes a file of its own, since neither Tiled 1.8 nor every engine reads parts.
void TilesetWriter::add_picture(Node tile, const TilePicture& picture) {
  const Image& art = decoded(picture.image);
  add_image(tile, picture.source == art.rect() ? load_(picture.image) : encode_png(art.crop(picture.source)),
            {picture.source.width, picture.source.height});
}

Node TilesetWriter::add_tileset(Node map, const Tileset& tileset) {
  const Node node = map.append_child("tileset");
  set_number(node, "firstgid", tileset.first);
  write_measures(node, tileset);
  next_number_ = std::max(next_number_, tileset.first + std::max(tileset.count, 1U));
  return node;
}

void TilesetWriter::write_tileset(Node map, const Tileset& tileset) {
  names_.claim(tileset.name, "tileset");
  Node node = add_tileset(map, tileset);
  write_details(node, tileset, outline_);
  anchors_[&tileset] = anchor_of(node, outline_);
  if (const std::string source = take_text(node, note::source); !source.empty()) {
    node.remove_children();
    node.remove_attributes();
    set_number(node, "firstgid", tileset.first);
    return set_text(node, "source", source);
  }
  const Path own_folder = take_text(node, note::folder);
  prefix_file_properties(
      node, own_folder.is_absolute() ? own_folder.lexically_relative("/" / folder_) : own_folder);
  if (node.attribute(note::image).empty()) set_text(node, note::image, tileset.name);
  if (!tileset.image.empty()) add_image(node, load_(tileset.image), tileset.image_size);
  const std::map<std::uint32_t, Node> tiles = tile_elements(node);
  for (const auto& [id, picture] : tileset.pictures) add_picture(tiles.at(id), picture);
}

void TilesetWriter::write_sheet(Node map, const Terrain& terrain) {
  Tileset grid = grid_for(terrain, outline_.tile);
  grid.name = names_.claim(terrain.name, "terrain");
  grid.first = next_number_;
  sheet_numbers_[terrain.id] = grid.first;
  const Node node = add_tileset(map, grid);
  set_text(node, note::image, terrain.name);
  add_image(node, encode_png(repacked(decoded(terrain.sheet.image), terrain.sheet, grid)), grid.image_size);
  add_tag(node, tag::terrain, terrain.name);
  write_sheet_set(node, terrain, grid);
}

void TilesetWriter::write_sprites(Node map) {
  Tileset collection{.name = names_.claim("sprites", ""),
                     .first = next_number_,
                     .count = static_cast<std::uint32_t>(outline_.sprites.size())};
  for (const Sprite& sprite : outline_.sprites) {
    collection.tile = {std::max(collection.tile.width, sprite.source.width),
                       std::max(collection.tile.height, sprite.source.height)};
  }
  Node node = add_tileset(map, collection);
  std::uint32_t id = 0;
  for (const Sprite& sprite : outline_.sprites) {
    const Node tile = node.append_child("tile");
    set_number(tile, "id", id);
    set_text(tile, note::image, sprite.name);
    add_picture(tile, {sprite.image, sprite.source});
    add_tag(tile, tag::sprite, sprite.name);
    sprites_[sprite.id] = {.tile = Tile{collection.first + id++},
                           .sprite = sprite.id,
                           .size = {sprite.source.width, sprite.source.height},
                           .anchor = anchor_of(node, outline_)};
  }
}

std::optional<ObjectArt> TilesetWriter::art_of(const Object& object) const {
  if (const auto sprite = sprites_.find(object.sprite); sprite != sprites_.end()) return sprite->second;
  const Tileset* tileset = tileset_of(outline_.tilesets, object.tile);
  if (tileset == nullptr) return std::nullopt;
  const PixelRect source = picture_of(*tileset, object.tile).source;
  return ObjectArt{.tile = renumbered(outline_.tilesets, Tile{number_of(object.tile)}),
                   .size = {source.width, source.height},
                   .offset = tileset->offset,
                   .anchor = anchors_.at(tileset)};
}

}  // namespace cotile::tiled
