#include "common/map/art/tileset.hpp"

#include <algorithm>

namespace cotile {
namespace {

Tile with_flips_of(Tile tile, std::uint32_t number) {
  return Tile{number | (raw(tile) & ~tile_number_max)};
}

}  // namespace

void cut_grid(Tileset& tileset, const ImageId& image, PixelSize image_size) {
  const auto fitting = [&](std::int32_t length, std::int32_t side) {
    return side == 0 ? 0 : std::max(length - tileset.margin + tileset.spacing, 0) / (side + tileset.spacing);
  };
  tileset.image = image;
  tileset.image_size = image_size;
  tileset.columns = fitting(image_size.width, tileset.tile.width);
  tileset.count =
      static_cast<std::uint32_t>(tileset.columns * fitting(image_size.height, tileset.tile.height));
}

std::optional<std::uint32_t> index_in_same_place(const Tileset& tileset, std::uint32_t index,
                                                 std::int32_t columns) {
  if (columns != tileset.columns && columns > 0 && tileset.columns > 0) {
    const auto then = static_cast<std::uint32_t>(columns);
    const auto now = static_cast<std::uint32_t>(tileset.columns);
    if (index % then >= now || index / then > tileset.count / now) return std::nullopt;
    index = (index / then * now) + (index % then);
  }
  return tileset.has(index) ? std::optional(index) : std::nullopt;
}

std::optional<std::uint32_t> index_of(const Tileset& tileset, Tile tile) {
  const std::uint32_t number = number_of(tile);
  const auto holds = [&](TileNumbering range) {
    return number >= range.first && number - range.first < range.count;
  };
  if (holds(tileset.numbering()))
    return index_in_same_place(tileset, number - tileset.first, tileset.columns);
  const auto former = std::ranges::find_if(tileset.former, holds);
  if (former == tileset.former.end()) return std::nullopt;
  return index_in_same_place(tileset, number - former->first, former->columns);
}

const Tileset* tileset_of(const std::vector<Tileset>& tilesets, Tile tile) {
  const auto found = std::ranges::find_if(
      tilesets, [&](const Tileset& tileset) { return index_of(tileset, tile).has_value(); });
  return found == tilesets.end() ? nullptr : &*found;
}

const TileInfo* info_of(const std::vector<Tileset>& tilesets, Tile tile) {
  const Tileset* tileset = tileset_of(tilesets, tile);
  if (tileset == nullptr) return nullptr;
  const auto found = tileset->tiles.find(index_of(*tileset, tile).value_or(0));
  return found == tileset->tiles.end() ? nullptr : &found->second;
}

TilePicture picture_of(const Tileset& tileset, Tile tile) {
  const std::uint32_t index = index_of(tileset, tile).value_or(0);
  if (tileset.image.empty()) return tileset.pictures.at(index);
  const std::int32_t column = static_cast<std::int32_t>(index) % tileset.columns;
  const std::int32_t row = static_cast<std::int32_t>(index) / tileset.columns;
  return {tileset.image,
          {tileset.margin + (column * (tileset.tile.width + tileset.spacing)),
           tileset.margin + (row * (tileset.tile.height + tileset.spacing)), tileset.tile.width,
           tileset.tile.height}};
}

Tile renumbered(const std::vector<Tileset>& tilesets, Tile tile) {
  for (const Tileset& tileset : tilesets) {
    if (const auto index = index_of(tileset, tile)) return with_flips_of(tile, tileset.first + *index);
  }
  return no_tile;
}

ShownFrame frame_at(const Tileset& tileset, Tile tile, std::uint64_t time_ms) {
  const auto info = tileset.tiles.find(index_of(tileset, tile).value_or(0));
  if (info == tileset.tiles.end()) return {tile};
  std::uint64_t length = 0;
  for (const AnimationFrame frame : info->second.animation) length += frame.duration_ms;
  if (length == 0) return {tile};

  auto frame = info->second.animation.begin();
  for (time_ms %= length; time_ms >= frame->duration_ms; ++frame) time_ms -= frame->duration_ms;
  return {tileset.has(frame->index) ? with_flips_of(tile, tileset.first + frame->index) : tile,
          static_cast<std::uint32_t>(frame->duration_ms - time_ms)};
}

}  // namespace cotile
