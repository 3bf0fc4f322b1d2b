#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "client/web/wasm/compositor/atlas.hpp"
#include "client/web/wasm/compositor/bitmap.hpp"
#include "common/view/draw_list.hpp"

namespace cotile::web {

// The page decodes the images. One that it has not yet added is empty.
using Images = std::map<ImageId, Image>;

// From 0 to 3. At one scale, rounding gives each side of a graphic at most an even and an odd length.
inline std::size_t parity_of(PixelSize size) {
  return static_cast<std::size_t>((size.width & 1) + (2 * (size.height & 1)));
}

// What a draw looks like, wherever on the map it is.
struct Graphic {
  Draw draw;  // Its target counts from the top left of the extent.
  PixelSize extent;
  const Images::value_type* art = nullptr;
  std::array<Bitmap, 4> bitmaps;  // The last that it was rasterised at, by the parity of their size.
};

struct TileGraphic;

struct PlacedGraphic {
  Graphic* graphic = nullptr;
  Pixel position;                  // Of the extent's top left.
  std::uint32_t remaining_ms = 0;  // Until its next frame; 0 if it is not animated.
  TileGraphic* frames = nullptr;   // Set if it is animated, and each frame has the same extent.
  bool is_still = false;  // Set for a tile that never animates, whether or not animations are playing.

  [[nodiscard]] PixelRect extent() const {
    return {position.x, position.y, graphic->extent.width, graphic->extent.height};
  }
};

// The tint and blend mode that a layer gives to its tiles.
struct TileStyle {
  std::uint32_t tint = no_tint;
  Blend blend = Blend::normal;

  friend bool operator==(TileStyle, TileStyle) = default;
};

// What a tile looks like on any cell with the same size of box as `cell`.
struct TileGraphic {
  CellTile tile;
  Cell cell;
  TileStyle style;
  bool is_animated = false;
  AnimationTime time;
  PlacedGraphic placed;  // At that time, from the top left of the cell's box. It has no graphic if the map
                         // lacks the tile.
};

// A map repeats a few graphics many times, so each is worked out and rasterised once.
// Everything that it hands out lasts as long as it does.
class Graphics {
 public:
  // The outline must outlive this, unchanged.
  Graphics(const Outline& outline, Images& images) : outline_(outline), images_(images) {}

  // The part of the draw within `bounds`. It has no graphic if there is none.
  PlacedGraphic of_draw(const Draw& draw, PixelRect bounds);

  // `box` is the cell's, in pixels.
  PlacedGraphic of_tile(CellTile tile, Cell cell, PixelRect box, TileStyle style, AnimationTime time);

  // Moves one that has `frames` on to the frame for this time.
  void animate(PlacedGraphic& placed, AnimationTime time);

  // Null if its image is missing, or the size is empty. Valid until the next call.
  const Bitmap* bitmap_of(Graphic& graphic, PixelSize size);

  // For the tiles of tilesets that stand still and exactly cover their cell. The caller fills it.
  Atlas& atlas_for(std::uint32_t tint, PixelSize size) { return atlases_[{tint, size.width, size.height}]; }

  std::set<ImageId> take_missing_images();

  // Roughly.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct TileKey {
    const SheetTile* sheet_tile;
    Tile plain;
    PixelSize box;
    TileStyle style;

    friend bool operator==(const TileKey&, const TileKey&) = default;
  };
  struct DrawKey {
    Draw draw;
    PixelSize extent;

    friend bool operator==(const DrawKey&, const DrawKey&) = default;
  };
  struct Hash {
    std::size_t operator()(const TileKey& key) const;
    std::size_t operator()(const DrawKey& key) const;
  };

  void show_at(TileGraphic& tile, AnimationTime time);

  const Outline& outline_;
  Images& images_;
  std::unordered_map<DrawKey, Graphic, Hash> graphics_;
  std::unordered_map<TileKey, TileGraphic, Hash> tiles_;
  std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t>, Atlas>
      atlases_;  // By tint, width and height.
  std::set<ImageId> missing_images_;
  std::size_t bitmap_pixels_ = 0;
};

}  // namespace cotile::web
