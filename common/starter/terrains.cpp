#include <algorithm>
#include <cstddef>
#include <vector>

#include "common/starter/canvas.hpp"
#include "common/starter/palette.hpp"
#include "common/starter/sheet_art.hpp"

namespace cotile::art {
namespace {

template <typename Colour>
Image paint_tile(Colour colour_at) {
  Image tile{PixelSize{tile_side, tile_side}};
  for_each_point(whole_tile, [&](Pixel pixel) { tile.at(pixel) = colour_at(pixel); });
  return tile;
}

// Picks spots for small marks, each wholly on the tile and clear of the terrain's edge.
class MarkPlacer {
 public:
  explicit MarkPlacer(const TileShape& shape) : shape_(shape), dice_(shape.seed()) {}

  // Each of `tries` succeeds `percent` times in a hundred.
  std::vector<Pixel> spots(int tries, int percent, PixelSize mark) {
    std::vector<Pixel> found;
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Pixel spot{dice_.roll(0, tile_side - mark.width), dice_.roll(0, tile_side - mark.height)};
      const double depth = shape_.depth({spot.x + (mark.width / 2), spot.y + (mark.height / 2)});
      if (dice_.chance(percent) && depth > mark.width + 2) found.push_back(spot);
    }
    return found;
  }

 private:
  const TileShape& shape_;
  Dice dice_;
};

Rgba mottled(const Ramp& ramp, const TileShape& shape, Pixel pixel) {
  return shape.blotch(pixel) < -0.22 ? ramp(2) : ramp(3);
}

// What a beach lays over the sea, from its waterline outwards: foam, then ever deeper shallows.
Rgba surf(const TileShape& shape, Pixel pixel, double depth) {
  const double ripple = noise(shape.seed() + 3, pixel.x / 4.0, pixel.y / 4.0);
  if (depth > -2.2 - (0.8 * ripple)) return rgb(0xf4fcf6, 245);
  if (depth < -5.6 && depth > -6.8 && ripple > -0.15) return rgb(0xd9f6ee, 215);
  if (depth > -5) return rgb(0x8fe0d2, 225);
  if (depth > -9.5) return rgb(0x62cbd0, 190);
  if (depth > -13.5 + (0.8 * jitter(shape.seed(), pixel.x, pixel.y))) return rgb(0x52bcd0, 105);
  return {};
}

// Cobbles sit on a jittered grid. Those on a tile's border are the same in every tile, so the halves match.
constexpr int cobble_pitch = 8;
constexpr int cobbles_across = tile_side / cobble_pitch;

struct Cobble {
  double x = 0;
  double y = 0;
  double tone = 0;
  bool laid = false;
};

std::vector<Cobble> lay_cobbles(const TileShape& shape) {
  std::vector<Cobble> cobbles;
  for_each_point(CellRect{0, 0, cobbles_across + 1, cobbles_across + 1}, [&](Cell place) {
    const int column = place.x % cobbles_across;
    const int row = place.y % cobbles_across;
    const bool shared = column == 0 || row == 0;
    const Seed seed = hash(shared ? 0 : shape.seed(), column, row);
    const double x = place.x * cobble_pitch;
    const double y = place.y * cobble_pitch;
    cobbles.push_back({.x = x + (2.2 * jitter(seed, 1)),
                       .y = y + (2.2 * jitter(seed, 2)),
                       .tone = 3 + ((shared ? 0.6 : 1.2) * jitter(seed, 3)),
                       .laid = shape.depth(x, y) > 0});
  });
  return cobbles;
}

// The four cobbles round a pixel are the only ones that can be nearest.
const Cobble& cobble_at(const std::vector<Cobble>& cobbles, Pixel pixel) {
  const auto at = [&](int right, int down) {
    const int column = std::min(pixel.x / cobble_pitch, cobbles_across - 1) + right;
    const int row = std::min(pixel.y / cobble_pitch, cobbles_across - 1) + down;
    const int index = (row * (cobbles_across + 1)) + column;
    return &cobbles[static_cast<std::size_t>(index)];
  };
  return *std::ranges::min({at(0, 0), at(1, 0), at(0, 1), at(1, 1)}, {}, [&](const Cobble* stone) {
    return square(stone->x - pixel.x) + square(stone->y - pixel.y);
  });
}

}  // namespace

Image water_tile(const TileShape& shape) {
  Image tile = paint_tile([&](Pixel pixel) {
    const double depth = shape.depth(pixel);
    if (depth < 0) return Rgba{};
    if (depth < 1.5) return water(5);
    return depth < 4 ? water(4) : mottled(water, shape, pixel);
  });
  MarkPlacer marks{shape};
  // Troughs and crests drift against each other.
  const auto drifted = [&](Pixel spot, int way) { return Pixel{spot.x + (way * shape.frame()), spot.y}; };
  for (const Pixel spot : marks.spots(2, 50, {7, 2}))
    stamp(tile, drifted(spot, -1), {"00   00", "  000"}, {water(1)});
  for (const Pixel spot : marks.spots(2, 40, {9, 2}))
    stamp(tile, drifted(spot, 1), {"  000", "00   0000"}, {water(4)});
  for (const Pixel spot : marks.spots(1, 16, {8, 2})) {
    stamp(tile, drifted(spot, 1), {"  0110", "00    00"}, {water(4), water(shape.frame() == 2 ? 4 : 5)});
  }
  return tile;
}

Image sand_tile(const TileShape& shape) {
  Image tile = paint_tile([&](Pixel pixel) {
    const double depth = shape.depth(pixel);
    if (depth < 0) return surf(shape, pixel, depth);
    const double dryness = depth + jitter(shape.seed(), pixel.x, pixel.y);
    if (dryness < 3.5) return sand(1);
    return dryness < 7 ? sand(2) : mottled(sand, shape, pixel);
  });
  MarkPlacer marks{shape};
  for (const Pixel spot : marks.spots(5, 60, {1, 1})) dot(tile, spot, sand(1));
  for (const Pixel spot : marks.spots(5, 60, {2, 1})) stamp(tile, spot, {"00"}, {sand(4)});
  for (const Pixel spot : marks.spots(2, 40, {8, 3})) {
    stamp(tile, spot, {"  1111", "11000011", "00    00"}, {sand(2), sand(4)});
  }
  for (const Pixel spot : marks.spots(1, 12, {3, 3}))
    stamp(tile, spot, {" 1", "111", "000"}, {sand(0), sand(5)});
  return tile;
}

Rgba grass_pixel(const TileShape& shape, Pixel pixel) {
  // Columns of pixels stand out by different amounts, which reads as blades.
  const double blade = 1.3 * jitter(shape.seed(), pixel.x, pixel.y / 3);
  const double depth = shape.depth(pixel) + blade;
  if (depth > 6) return mottled(grass, shape, pixel);
  const bool faces_down = shape.depth({pixel.x, pixel.y + 1}) + blade < depth - 0.2;
  if (depth < 0) return depth > (faces_down ? -2.6 : -1) ? shadow : Rgba{};
  if (faces_down && depth < 2.6) return grass(depth < 1.2 ? 0 : 1);
  if (depth < 1) return grass(1);
  return depth < 4 ? grass(4) : grass(3);
}

Image grass_tile(const TileShape& shape) {
  Image tile = paint_tile([&](Pixel pixel) { return grass_pixel(shape, pixel); });
  MarkPlacer marks{shape};
  for (const Pixel spot : marks.spots(6, 60, {1, 2})) stamp(tile, spot, {"0", "0"}, {grass(4)});
  for (const Pixel spot : marks.spots(3, 50, {3, 2})) stamp(tile, spot, {"0 0", " 0"}, {grass(4)});
  for (const Pixel spot : marks.spots(2, 42, {5, 4})) {
    stamp(tile, spot, {"  1", "1 0 1", "0 0 0", " 000"}, {grass(1), grass(5)});
  }
  for (const Pixel spot : marks.spots(3, 45, {3, 2})) stamp(tile, spot, {"0 0", "0 0"}, {grass(1)});
  for (const Pixel spot : marks.spots(1, 8, {3, 4})) {
    stamp(tile, spot, {" 1", "121", " 1", " 0"}, {grass(1), petals[0], petals[1]});
  }
  return tile;
}

Image dirt_tile(const TileShape& shape) {
  Image tile = paint_tile([&](Pixel pixel) {
    const double depth = shape.depth(pixel) + (1.2 * jitter(shape.seed(), pixel.x, pixel.y / 2));
    if (depth < 0) return depth > -1.4 ? faint_shadow : Rgba{};
    if (depth < 1.6) return dirt(1);
    return depth < 5 ? dirt(2) : mottled(dirt, shape, pixel);
  });
  MarkPlacer marks{shape};
  for (const Pixel spot : marks.spots(5, 60, {2, 1})) stamp(tile, spot, {"00"}, {dirt(1)});
  for (const Pixel spot : marks.spots(6, 70, {3, 1})) stamp(tile, spot, {"000"}, {dirt(4)});
  for (const Pixel spot : marks.spots(2, 30, {4, 3})) {
    stamp(tile, spot, {" 22", "2211", " 000"}, {dirt(1), dirt(4), dirt(5)});
  }
  return tile;
}

Image stone_tile(const TileShape& shape) {
  const std::vector<Cobble> cobbles = lay_cobbles(shape);
  return paint_tile([&](Pixel pixel) {
    const Cobble& stone = cobble_at(cobbles, pixel);
    const auto ends_within = [&](int right, int down) {
      return &cobble_at(cobbles, {pixel.x + right, pixel.y + down}) != &stone;
    };
    if (!stone.laid) return cobble_at(cobbles, {pixel.x, pixel.y - 2}).laid ? shadow : Rgba{};
    if (ends_within(0, 1)) return cobble(0);
    if (ends_within(1, 0)) return cobble(1);
    if (ends_within(0, -1)) return cobble(stone.tone + 1);
    return cobble(ends_within(1, 2) ? stone.tone - 1 : stone.tone);
  });
}

}  // namespace cotile::art
