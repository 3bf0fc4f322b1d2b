#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/map.hpp"
#include "common/view/cell_tiles.hpp"
#include "common/view/clip.hpp"
#include "common/view/layers.hpp"
#include "common/view/render_options.hpp"

namespace cotile {

// In pixels from the viewport's top left, before rotation.
struct ScreenRect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  friend bool operator==(const ScreenRect&, const ScreenRect&) = default;
};

// Flip `source`, stretch it over `target`, then rotate it. Art that lies pixel for pixel on the map is
// clipped to the viewport. Anything scaled, rotated or between pixels is only culled, so it may reach beyond.
struct Draw {
  TerrainId terrain = no_terrain;  // The source of the image: one of these four is set.
  SpriteId sprite = no_sprite;
  Tile tile = no_tile;
  LayerId image_layer{};
  PixelRect source;
  ScreenRect target;
  double rotation = 0;  // Degrees clockwise about the target's centre.
  Flips flips;
  std::uint32_t tint = no_tint;    // 0xAARRGGBB, by which its pixels are multiplied.
  std::uint32_t remaining_ms = 0;  // Until an animated tile shows its next frame.
  Blend blend = Blend::normal;

  friend bool operator==(const Draw&, const Draw&) = default;
};

// Neither scaled, rotated nor between pixels. In a draw list, it lies wholly inside the viewport.
bool is_pixel_for_pixel(const Draw& draw);

// One layer's objects, plain shapes included, in the order in which they are drawn. The area is in the
// layer's own pixels, before any offset.
std::vector<const Object*> objects_touching(const Map& map, const Layer& layer, PixelRect area);

// Back to front.
using DrawList = std::vector<Draw>;

// Milliseconds on any clock. Without it, each animated tile shows its first frame.
using AnimationTime = std::optional<std::uint64_t>;

// What one layer of the map shows in a viewport of map pixels, at a cost in proportion to what is visible.
// Tiles stop at the map's bounds, and sprites come in order of z, bottom edge, order and id. Plain shapes
// are not drawn. It ignores `layer.hidden`, so that an editor can keep its own choice of layers.
DrawList draw_list(const Map& map, const Layer& layer, PixelRect viewport, AnimationTime time = {});

// The same for every layer that is not hidden.
DrawList draw_list(const Map& map, PixelRect viewport);

// The cells whose contents can show in a viewport, given tiles that are larger than a cell, layers that are
// offset and cell terrains. These are the ones to subscribe to.
CellRect cells_showing_in(const Outline& outline, PixelRect viewport);

// The other way round: the pixels in which the contents of these cells can show.
PixelRect pixels_showing(const Outline& outline, CellRect cells);

// A tileset's tile on a cell, with its target in map pixels. Nothing if the outline lacks the tile.
std::optional<Draw> draw_of(const Outline& outline, Tile tile, Cell cell);

// The same for one of the tiles that a cell shows.
std::optional<Draw> draw_of(const Outline& outline, CellTile tile, Cell cell, AnimationTime time);

// With its target in its layer's pixels. Nothing for a plain shape.
std::optional<Draw> object_draw(const Outline& outline, const Object& object, AnimationTime time);

// The draw must come from a map with this outline.
const ImageId& image_of(const Outline& outline, const Draw& draw);

}  // namespace cotile
