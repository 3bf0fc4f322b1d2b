#include <algorithm>

#include "common/starter/canvas.hpp"
#include "common/starter/palette.hpp"
#include "common/starter/sheet_art.hpp"

namespace cotile::art {
namespace {

constexpr int wall_inset = 3;
constexpr int wall_face = 12;

bool joins(Mask mask, Cell step) {
  const auto bit = std::ranges::find(neighbour_steps, step) - neighbour_steps.begin();
  return ((mask >> bit) & 1) != 0;
}

// Beyond the tile, the wall goes on as it is at the border.
bool is_wall(Mask mask, Pixel pixel) {
  const auto side_of = [](int along) {
    if (along < wall_inset) return -1;
    return along >= tile_side - wall_inset ? 1 : 0;
  };
  const Cell step{side_of(pixel.x), side_of(pixel.y)};
  return step == Cell{} || joins(mask, step);
}

// Blocks of 16 x `height` pixels, with every other course shifted, so that they repeat from tile to tile.
Rgba masonry(Pixel pixel, int height, double tone) {
  const int course = pixel.y / height;
  const int along = (pixel.x + (8 * (course % 2)) + 4) % tile_side;
  if (pixel.y % height == height - 1 || along % 16 == 15) return granite(tone - 1);
  const bool is_lit = pixel.y % height == 0 && jitter(5, pixel.x / 3, course) > -0.3;
  return granite(is_lit || jitter(6, pixel.x / 2, pixel.y) > 0.88 ? tone + 1 : tone);
}

Rgba wall_pixel(Mask mask, Pixel pixel) {
  const auto has_wall = [&](int right, int down) { return is_wall(mask, {pixel.x + right, pixel.y + down}); };
  if (!has_wall(0, 0)) return has_wall(-2, -3) ? shadow : Rgba{};
  if (!has_wall(0, 1) || !has_wall(0, -1) || !has_wall(1, 0) || !has_wall(-1, 0)) return granite(0);
  if (!has_wall(0, wall_face)) return masonry({pixel.x, pixel.y + wall_inset + 1}, 4, 1);
  if (!has_wall(0, wall_face + 1) || !has_wall(0, -2) || !has_wall(-2, 0)) return granite(5);
  return masonry(pixel, 8, 3);
}

void rail(Image& tile, PixelRect rect) {
  box(tile, {rect.x, rect.y + 2, rect.width, 1}, wood(1));
  box(tile, {rect.x, rect.y + 1, rect.width, 1}, wood(3));
  box(tile, {rect.x, rect.y, rect.width, 1}, wood(4));
}

// Seen from above, the rails of a fence that runs north hide each other.
void upright_rail(Image& tile, int top, int bottom) {
  box(tile, {18, top, 2, bottom - top}, faint_shadow);
  box(tile, {14, top, 4, bottom - top}, wood(1));
  box(tile, {15, top, 2, bottom - top}, wood(4));
}

}  // namespace

Image wall_tile(Mask mask) {
  Image tile{PixelSize{tile_side, tile_side}};
  for_each_point(whole_tile, [&](Pixel pixel) { tile.at(pixel) = wall_pixel(mask, pixel); });
  return tile;
}

Image fence_tile(Mask mask) {
  constexpr int half = tile_side / 2;
  Image tile{PixelSize{tile_side, tile_side}};
  oval(tile, {11, 22, 12, 6}, shadow);
  if (joins(mask, {0, -1})) upright_rail(tile, 0, half);
  for (const int side : {-1, 1}) {
    if (!joins(mask, {side, 0})) continue;
    const int left = side < 0 ? 0 : half;
    box(tile, {left, 24, half, 2}, faint_shadow);
    for (const int y : {11, 17}) rail(tile, {left, y, half, 3});
  }
  box(tile, {13, 7, 6, 19}, wood(1));
  box(tile, {14, 8, 4, 17}, wood(3));
  box(tile, {14, 8, 1, 17}, wood(4));
  box(tile, {14, 8, 4, 2}, wood(5));
  if (joins(mask, {0, 1})) upright_rail(tile, 14, tile_side);
  return tile;
}

}  // namespace cotile::art
