#pragma once

#include "common/base/ids.hpp"
#include "common/image/bake.hpp"
#include "common/image/image.hpp"
#include "common/map/art/sheet.hpp"
#include "common/starter/noise.hpp"

namespace cotile::art {

inline constexpr int tile_side = 32;
inline constexpr PixelRect whole_tile{0, 0, tile_side, tile_side};

// Where a terrain lies in one variant of one mask. On a tile's border this depends only on that border's two
// corners, so any variant joins any neighbour.
class TileShape {
 public:
  TileShape(Mask mask, Seed terrain, int variant, int frame);

  // Differs from tile to tile.
  [[nodiscard]] Seed seed() const { return seed_; }

  // Of the animation, from 0.
  [[nodiscard]] int frame() const { return frame_; }

  // About how many pixels inside the terrain's edge a point is: from -16, far outside, to 16.
  [[nodiscard]] double depth(double x, double y) const;
  [[nodiscard]] double depth(Pixel pixel) const { return depth(pixel.x + 0.5, pixel.y + 0.5); }

  // Soft blotches from -1 to 1. They fade out towards the tile's border, where they would make the grid
  // visible.
  [[nodiscard]] double blotch(Pixel pixel) const;

 private:
  Mask mask_;
  Seed terrain_;
  Seed seed_;
  int frame_;
};

using DrawTile = Image (*)(const TileShape&);

// The frames play there and back.
BakedSheet draw_sheet(DrawTile draw_tile, Seed terrain, int frames);
BakedSheet draw_sheet(Image (*draw_tile)(Mask), TerrainKind kind);

Image water_tile(const TileShape& shape);
Image sand_tile(const TileShape& shape);
Image grass_tile(const TileShape& shape);
Image dirt_tile(const TileShape& shape);
Image stone_tile(const TileShape& shape);

Image wall_tile(Mask mask);
Image fence_tile(Mask mask);

}  // namespace cotile::art
