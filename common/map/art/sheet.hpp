#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/art/cell_masks.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

// A hash of an image file.
using ImageId = std::string;

struct SheetTile {
  Mask mask = 0;
  Pixel source;
  std::uint32_t weight = 1;
  // Empty, except for a tile that has yet to be baked: the tiles that give it each of its four quarters.
  std::vector<Pixel> quarters;

  friend bool operator==(const SheetTile&, const SheetTile&) = default;
};

// A terrain's art. Several tiles with one mask are variants.
struct Sheet {
  ImageId image;
  PixelSize tile;
  std::vector<SheetTile> tiles;  // In order of their masks.
  TerrainKind kind = TerrainKind::corner;
  std::vector<Pixel> frames;  // For each frame of its animation, how far every tile is shifted in the image.
  std::uint32_t frame_ms = 0;

  friend bool operator==(const Sheet&, const Sheet&) = default;
};

enum class SheetLayout : std::uint8_t {
  strip,
  grid,
  dual_grid,
  warcraft,
  lpc,
  nine_four,
  tilesetter_wang,
  blob,
  blob_7x7,
  tilesetter_blob,
  rpg_maker,
  rpg_maker_xp,
  edges,
  listed
};

// As SheetSource in edit.proto.
struct SheetCut {
  SheetLayout layout = SheetLayout::strip;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  std::int32_t variants = 1;  // How many times the layout repeats down the image.
  std::optional<Cell> at;
  std::optional<PixelSize> tile;
  std::int32_t frames = 1;
  std::uint32_t frame_ms = 0;
  Sheet listed;
};

}  // namespace cotile
