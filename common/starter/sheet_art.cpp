#include "common/starter/sheet_art.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "common/starter/canvas.hpp"

namespace cotile::art {
namespace {

// A sheet has rows of 16 masks, and then rows of only full tiles, which cover the most ground and so need the
// most variants.
constexpr int columns = 16;
constexpr int strips = 4;
constexpr int rows = strips + 1;
constexpr std::uint32_t frame_ms = 400;

// 1 in the middle of the tile and 0 on its border.
double inwardness(double x, double y) {
  const auto arch = [](double along) { return 1 - square(square((2 * along / tile_side) - 1)); };
  return arch(x) * arch(y);
}

std::vector<SheetTile> sheet_tiles() {
  std::vector<SheetTile> tiles;
  for_each_point(CellRect{0, 0, columns, rows}, [&](Cell cell) {
    const Mask mask = cell.y < strips ? static_cast<Mask>(cell.x) : full_mask;
    if (mask != 0) tiles.push_back({.mask = mask, .source = {cell.x * tile_side, cell.y * tile_side}});
  });
  std::ranges::sort(
      tiles, {}, [](SheetTile each) { return std::array<int, 3>{each.mask, each.source.y, each.source.x}; });
  return tiles;
}

}  // namespace

TileShape::TileShape(Mask mask, Seed terrain, int variant, int frame)
    : mask_(mask), terrain_(terrain), seed_(hash(terrain, mask, variant)), frame_(frame) {}

double TileShape::depth(double x, double y) const {
  constexpr double deepest = tile_side / 2.0;
  if (mask_ == full_mask) return deepest;

  const auto corner = [&](unsigned bit) { return (mask_ & bit) != 0 ? 1.0 : -1.0; };
  const double across = x / tile_side;
  const double down = y / tile_side;
  const double smooth = mix(mix(corner(1), corner(2), across), mix(corner(4), corner(8), across), down);

  const double own_wobble = (5.5 * noise(seed_, x / 13, y / 13)) + (1.5 * noise(seed_ + 1, x / 5, y / 5));
  const double shared_wobble = noise(terrain_, x / 8, y / 8, tile_side / 8);
  // Terrains spread a little past the midline, so that two that meet leave no gap for a third to show
  // through.
  const double spread = 1.5;
  // Opposite corners join, so that a diagonal stroke is one line and not a row of dots.
  const double waist = mask_ == 0b0110 || mask_ == 0b1001 ? 4 : 0;
  const double wobble = spread + shared_wobble + ((own_wobble + waist) * inwardness(x, y));
  return (deepest * smooth) + (wobble * (1 - square(smooth)));
}

double TileShape::blotch(Pixel pixel) const {
  const double x = pixel.x + 0.5;
  const double y = pixel.y + 0.5;
  return (noise(seed_ + 2, x / 11, y / 7) * inwardness(x, y) * 0.8) +
         (0.2 * jitter(seed_, pixel.x / 2, pixel.y));
}

BakedSheet draw_sheet(DrawTile draw_tile, Seed terrain, int frames) {
  constexpr int frame_height = rows * tile_side;
  BakedSheet drawn{
      Image({columns * tile_side, frames * frame_height}),
      {.tile = {tile_side, tile_side}, .tiles = sheet_tiles(), .frame_ms = frames > 1 ? frame_ms : 0}};
  for (int frame = 0; frame < frames; ++frame) {
    int variant = 0;
    for (const SheetTile& tile : drawn.sheet.tiles) {
      paste(drawn.image, {tile.source.x, tile.source.y + (frame * frame_height)},
            draw_tile({tile.mask, terrain, ++variant, frame}));
    }
  }
  const int last = frames - 1;
  for (int step = 0; step < 2 * last; ++step)
    drawn.sheet.frames.push_back({0, (last - std::abs(last - step)) * frame_height});
  return drawn;
}

BakedSheet draw_sheet(Image (*draw_tile)(Mask), TerrainKind kind) {
  const std::vector<Mask> masks = masks_of(kind);
  const int height = (static_cast<int>(masks.size()) + columns - 1) / columns * tile_side;
  BakedSheet drawn{Image({columns * tile_side, height}), {.tile = {tile_side, tile_side}, .kind = kind}};
  for (const Mask mask : masks) {
    const auto index = static_cast<int>(drawn.sheet.tiles.size());
    const Pixel place{index % columns * tile_side, index / columns * tile_side};
    paste(drawn.image, place, draw_tile(mask));
    drawn.sheet.tiles.push_back({mask, place});
  }
  return drawn;
}

}  // namespace cotile::art
