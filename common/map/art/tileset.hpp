#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/core/object.hpp"
#include "common/map/grid/chunk.hpp"

namespace cotile {

struct TilePicture {
  ImageId image;
  PixelRect source;

  friend bool operator==(const TilePicture&, const TilePicture&) = default;
};

struct AnimationFrame {
  std::uint32_t index = 0;
  std::uint32_t duration_ms = 0;

  friend bool operator==(AnimationFrame, AnimationFrame) = default;
};

struct TileInfo {
  CustomData data;
  std::vector<AnimationFrame> animation;
  std::vector<Object> collision;  // In pixels from the tile's top left.

  friend bool operator==(const TileInfo&, const TileInfo&) = default;
};

// A range of a map's tile numbers. Stored tiles are never renumbered, so a tileset whose image changes size
// takes a new range, and keeps the former ones.
struct TileNumbering {
  std::uint32_t first = 1;
  std::uint32_t count = 0;
  std::int32_t columns = 0;  // 0 for a list of pictures.

  friend bool operator==(TileNumbering, TileNumbering) = default;
};

// Its tiles are numbered from `first`. They lie in a grid on one image, or each in a picture of its own.
struct Tileset {
  std::string name;
  std::uint32_t first = 1;
  std::uint32_t count = 0;
  PixelSize tile;
  Pixel offset;  // Added to wherever a tile is drawn.

  ImageId image;
  PixelSize image_size;
  std::int32_t columns = 0;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;

  std::map<std::uint32_t, TilePicture> pictures;  // By number, less `first`. There may be gaps.

  std::string extras;

  TilesetId id{};
  CustomData data;
  std::map<std::uint32_t, TileInfo> tiles;  // By index, like `pictures`. Most tiles have none.
  std::vector<TileNumbering> former;
  std::int32_t extras_columns = 0;  // The columns by which `extras` counts tiles; 0 if as `columns`.

  [[nodiscard]] TileNumbering numbering() const { return {first, count, columns}; }
  [[nodiscard]] bool has(std::uint32_t index) const {
    return index < count && (!image.empty() || pictures.contains(index));
  }

  friend bool operator==(const Tileset&, const Tileset&) = default;
};

// One of Tiled's Wang sets: terrains whose tiles are looked up by all four corners, or by corners and sides,
// rather than stacked.
struct CornerSet {
  struct Choice {
    CellCorners corners{};
    Tile tile = no_tile;
    double weight = 1;  // Relative to others with these corners. At 0 it is only ever placed by hand.
    std::array<TerrainId, 4> sides{};  // Clockwise from the top.

    friend bool operator==(const Choice&, const Choice&) = default;
  };

  std::vector<TerrainId> terrains;
  std::vector<Choice> choices;  // In order of their corners.
  TilesetId tileset{};
  TerrainKind kind = TerrainKind::corner;

  friend bool operator==(const CornerSet&, const CornerSet&) = default;
};

// Gives the tileset the image, and as many columns and tiles as fit on that.
void cut_grid(Tileset& tileset, const ImageId& image, PixelSize image_size);

// The index of the tile in the same column and row as `index` in a grid of `columns`, if the tileset has it.
std::optional<std::uint32_t> index_in_same_place(const Tileset& tileset, std::uint32_t index,
                                                 std::int32_t columns);

// Its position in the tileset, from 0 as in Tiled. Nothing if the tileset does not have it.
std::optional<std::uint32_t> index_of(const Tileset& tileset, Tile tile);

// Null if no tileset has it. Flips are ignored.
const Tileset* tileset_of(const std::vector<Tileset>& tilesets, Tile tile);

// Null if the tile has no data, animation or collision shapes.
const TileInfo* info_of(const std::vector<Tileset>& tilesets, Tile tile);

// For a tile that the tileset has.
TilePicture picture_of(const Tileset& tileset, Tile tile);

// The same tile and flips under its current number; no_tile if no tileset has it.
Tile renumbered(const std::vector<Tileset>& tilesets, Tile tile);

struct ShownFrame {
  Tile tile = no_tile;
  std::uint32_t remaining_ms = 0;  // Until the next frame; 0 for a tile that is not animated.
};

// The frame that an animated tile shows at that time, with the tile's flips. Any other tile is returned as it
// is.
ShownFrame frame_at(const Tileset& tileset, Tile tile, std::uint64_t time_ms);

}  // namespace cotile
