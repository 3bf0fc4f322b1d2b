#include "common/formats/tiled/tilesets/sheet_tileset.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/tilesets/wang.hpp"
#include "common/image/bake.hpp"
#include "common/image/png.hpp"

namespace cotile::tiled {
namespace {

constexpr std::uint32_t sheet_tiles_max = 4'096;

// With the blank ones that fill its last row.
std::size_t tiles_in_a_frame(const Sheet& sheet, const Tileset& grid) {
  return grid.count / distinct_frames(sheet).size();
}

// The index in a WangId of a mask's bit.
std::size_t place_of(unsigned bit, TerrainKind kind) {
  return kind == TerrainKind::corner ? corner_places.at(bit) : bit;
}

WangId wang_id_for(Mask mask, TerrainKind kind) {
  WangId id{};
  for (unsigned bit = 0; (mask >> bit) != 0; ++bit) id[place_of(bit, kind)] = (mask >> bit) & 1U;
  return id;
}

Mask mask_for(const WangId& id, TerrainKind kind) {
  unsigned mask = 0;
  for (unsigned bit = 0; (full_mask_of(kind) >> bit) != 0; ++bit) {
    if (id[place_of(bit, kind)] != 0) mask |= 1U << bit;
  }
  return kind == TerrainKind::corner ? static_cast<Mask>(mask) : reduced(static_cast<Mask>(mask), kind);
}

void write_sheet_tile(Node tileset, const Sheet& sheet, std::size_t index, std::size_t frame_tiles) {
  if (sheet.tiles[index].weight == 1 && sheet.frames.empty()) return;
  const Node tile = tileset.append_child("tile");
  set_text(tile, "id", std::to_string(index));
  if (sheet.tiles[index].weight != 1) set_number(tile, "probability", sheet.tiles[index].weight);
  const std::vector<Pixel> shifts = distinct_frames(sheet);
  for (const Pixel shift : sheet.frames) {
    const auto number = static_cast<std::size_t>(std::ranges::find(shifts, shift) - shifts.begin());
    const Node frame = child_or_new(tile, "animation").append_child("frame");
    set_text(frame, "tileid", std::to_string((number * frame_tiles) + index));
    set_number(frame, "duration", sheet.frame_ms);
  }
}

// All tiles are animated alike, so the first one tells.
void read_frames(Sheet& sheet, Node node, const Tileset& tileset) {
  for (const Node frame :
       node.find_child_by_attribute("tile", "id", "0").child("animation").children("frame")) {
    const std::uint32_t first = frame.attribute("tileid").as_uint();
    const auto columns = static_cast<std::uint32_t>(tileset.columns);
    if (first % columns != 0 || first + sheet.tiles.size() > tileset.count) return sheet.tiles.clear();
    sheet.frames.push_back(
        {0, static_cast<std::int32_t>(first / columns) * (tileset.tile.height + tileset.spacing)});
    sheet.frame_ms = std::max(frame.attribute("duration").as_uint(), 1U);
  }
}

}  // namespace

std::int32_t generated_columns(PixelSize tile) {
  constexpr std::int32_t width_max = 2'048;
  return static_cast<std::int32_t>(
      std::bit_floor(static_cast<unsigned>(std::clamp(width_max / tile.width, 1, 16))));
}

Tileset grid_for(const Terrain& terrain, PixelSize map_tile) {
  const auto count = static_cast<std::int32_t>(terrain.sheet.tiles.size());
  const std::int32_t sheet_columns_max = generated_columns(map_tile);
  // Games may rely on a corner sheet having no blank tiles. A blob's 47 fill no rectangle.
  const std::int32_t columns = terrain.is_on_cells() ? sheet_columns_max : std::gcd(count, sheet_columns_max);
  const std::int64_t rows = (count + columns - 1) / columns * std::ssize(distinct_frames(terrain.sheet));
  if (rows * map_tile.height * columns * map_tile.width > image_pixels_max) {
    throw Fault(
        "At the map's tile size the sheet of {} has more than {} pixels, which is the limit. Give it fewer "
        "variants.",
        quote(terrain.name), image_pixels_max);
  }
  return {.count = static_cast<std::uint32_t>(rows * columns),
          .tile = map_tile,
          .image_size = {columns * map_tile.width, static_cast<std::int32_t>(rows * map_tile.height)},
          .columns = columns};
}

Image repacked(const Image& art, const Sheet& sheet, const Tileset& grid) {
  const auto scaled = [](std::int32_t at, std::int32_t from, std::int32_t to) {
    return static_cast<std::int32_t>((at + 0.5) * from / to);
  };
  const std::vector<Pixel> shifts = distinct_frames(sheet);
  const std::size_t frame_tiles = tiles_in_a_frame(sheet, grid);
  Image packed(grid.image_size);
  for_each_point(packed.rect(), [&](Pixel pixel) {
    const std::int32_t place = (pixel.y / grid.tile.height * grid.columns) + (pixel.x / grid.tile.width);
    const std::size_t index = static_cast<std::size_t>(place) % frame_tiles;
    if (index >= sheet.tiles.size()) return;
    const Pixel corner = sheet.tiles[index].source;
    const Pixel shift = shifts[static_cast<std::size_t>(place) / frame_tiles];
    const Pixel source{
        corner.x + shift.x + scaled(pixel.x % grid.tile.width, sheet.tile.width, grid.tile.width),
        corner.y + shift.y + scaled(pixel.y % grid.tile.height, sheet.tile.height, grid.tile.height)};
    if (art.rect().contains(source)) packed.at(pixel) = art.at(source);
  });
  return packed;
}

void write_sheet_set(Node node, const Terrain& terrain, const Tileset& grid) {
  const Sheet& sheet = terrain.sheet;
  if (sheet.tiles.size() != grid.count) add_tag(node, tag::tiles, std::to_string(sheet.tiles.size()));
  for (std::size_t index = 0; index < sheet.tiles.size(); ++index)
    write_sheet_tile(node, sheet, index, tiles_in_a_frame(sheet, grid));

  Node set = add_wang_set(node, terrain.name, sheet.kind);
  const Node colour = set.append_child("wangcolor");
  set_text(colour, "name", terrain.name);
  complete_colour(colour);
  write_data(colour, terrain.data);
  for (std::size_t index = 0; index < sheet.tiles.size(); ++index) {
    const Mask mask = sheet.tiles[index].mask;
    if (mask != 0) add_wang_tile(set, std::to_string(index), wang_id_for(mask, sheet.kind));
  }
}

// Tiles that the set leaves out have mask 0: a background, or a lone cell.
Sheet read_sheet(Node node, const Tileset& tileset) {
  const Node set = node.child("wangsets").child("wangset");
  Sheet sheet{
      .image = tileset.image, .tile = tileset.tile, .kind = kind_of_set(set).value_or(TerrainKind::corner)};
  const std::uint32_t count =
      parsed<std::uint32_t>(take_tag(node, tag::tiles).value_or("")).value_or(tileset.count);
  if (tileset.image.empty() || set.empty() || count > std::min(tileset.count, sheet_tiles_max)) return sheet;

  const std::map<std::uint32_t, double> probabilities = tile_probabilities(node);
  for (std::uint32_t index = 0; index < count; ++index) {
    const PixelRect source = picture_of(tileset, Tile{tileset.first + index}).source;
    const double weight = probabilities.contains(index) ? probabilities.at(index) : 1;
    sheet.tiles.push_back(
        {.source = {source.x, source.y}, .weight = static_cast<std::uint32_t>(std::ceil(weight))});
  }
  for (const Node wang_tile : set.children("wangtile")) {
    const std::uint32_t index = wang_tile.attribute("tileid").as_uint();
    if (index < count) sheet.tiles[index].mask = mask_for(wang_id_of(wang_tile), sheet.kind);
  }
  if (!std::ranges::is_sorted(sheet.tiles, {}, &SheetTile::mask)) sheet.tiles.clear();
  read_frames(sheet, node, tileset);
  return sheet;
}

}  // namespace cotile::tiled
