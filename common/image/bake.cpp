#include "common/image/bake.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/image/png.hpp"

namespace cotile {
namespace {

constexpr std::int32_t baked_columns = 16;

Image picture_of(const Image& art, const Sheet& sheet, const SheetTile& tile, Pixel shift = {}) {
  Image picture(sheet.tile);
  for_each_point(picture.rect(), [&](Pixel pixel) {
    const std::size_t quarter =
        (pixel.x < sheet.tile.width / 2 ? 0U : 1U) + (pixel.y < sheet.tile.height / 2 ? 0U : 2U);
    const Pixel corner = tile.quarters.empty() ? tile.source : tile.quarters.at(quarter);
    const Pixel source{corner.x + shift.x + pixel.x, corner.y + shift.y + pixel.y};
    if (art.rect().contains(source)) picture.at(pixel) = art.at(source);
  });
  return picture;
}

bool covers_all_of(const Image& one, const Image& other) {
  bool covers = true;
  for_each_point(other.rect(),
                 [&](Pixel pixel) { covers = covers && one.at(pixel).alpha >= other.at(pixel).alpha; });
  return covers;
}

std::vector<SheetTile> usable_tiles(const Image& art, const Sheet& sheet) {
  const Mask full = full_mask_of(sheet.kind);
  const SheetTile& plain = *std::ranges::find(sheet.tiles, full, &SheetTile::mask);
  const Image plain_picture = picture_of(art, sheet, plain);
  if (covers_all_of(Image(sheet.tile), plain_picture))
    throw ImageError("The sheet's full tile is blank. Check the layout, where it starts, and the tile size.");
  std::vector<SheetTile> tiles = sheet.tiles;
  std::erase_if(tiles, [&](const SheetTile& tile) {
    return tile.mask == full && tile.weight < plain.weight &&
           !covers_all_of(picture_of(art, sheet, tile), plain_picture);
  });
  return tiles;
}

}  // namespace

std::vector<Pixel> distinct_frames(const Sheet& sheet) {
  std::vector<Pixel> shifts{Pixel{}};
  for (const Pixel shift : sheet.frames) {
    if (std::ranges::count(shifts, shift) == 0) shifts.push_back(shift);
  }
  return shifts;
}

BakedSheet bake(const Image& art, const Sheet& sheet) {
  const std::vector<Pixel> shifts = distinct_frames(sheet);
  const auto [width, height] = sheet.tile;
  const std::int64_t frame_height = (std::ssize(sheet.tiles) + baked_columns - 1) / baked_columns * height;
  if (frame_height * std::ssize(shifts) * baked_columns * width > image_pixels_max)
    throw ImageError(fmt::format(
        "The sheet's tiles come to more than {} pixels. Give fewer variants or frames.", image_pixels_max));

  const auto top_of = [&](std::ptrdiff_t frame) { return static_cast<std::int32_t>(frame * frame_height); };
  BakedSheet baked{Image({baked_columns * width, top_of(std::ssize(shifts))}),
                   {.tile = sheet.tile, .kind = sheet.kind, .frame_ms = sheet.frame_ms}};
  for (const Pixel shift : sheet.frames)
    baked.sheet.frames.push_back({0, top_of(std::ranges::find(shifts, shift) - shifts.begin())});
  for (const SheetTile& tile : usable_tiles(art, sheet)) {
    const auto index = static_cast<std::int32_t>(baked.sheet.tiles.size());
    const Pixel place{index % baked_columns * width, index / baked_columns * height};
    baked.sheet.tiles.push_back({tile.mask, place, tile.weight});
    std::ptrdiff_t frame = 0;
    for (const Pixel shift : shifts) {
      const Image picture = picture_of(art, sheet, tile, shift);
      const std::int32_t top = place.y + top_of(frame++);
      for_each_point(picture.rect(), [&](Pixel pixel) {
        baked.image.at({place.x + pixel.x, top + pixel.y}) = picture.at(pixel);
      });
    }
  }
  return baked;
}

}  // namespace cotile
