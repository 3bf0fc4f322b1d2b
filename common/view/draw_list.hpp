#pragma once

#include <vector>

#include "cotile/map/geometry.hpp"
#include "cotile/map/ids.hpp"
#include "cotile/map/map.hpp"
#include "cotile/view/clip.hpp"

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
  TerrainId terrain = no_terrain;  // Whose image it is: exactly one of these two is set.
  SpriteId sprite = no_sprite;
  PixelRect source;
  ScreenRect target;
  double rotation = 0;  // Degrees clockwise about the target's centre.
  Flips flips;

  friend bool operator==(const Draw&, const Draw&) = default;
};

// Neither scaled, rotated nor between pixels. In a draw list, it lies wholly inside the viewport.
bool is_pixel_for_pixel(const Draw& draw);

// Those of one layer, plain shapes included, in the order in which they are drawn.
std::vector<const Object*> objects_touching(const Map& map, const Layer& layer, PixelRect area);

// Back to front.
using DrawList = std::vector<Draw>;

// What one layer of the map shows in a viewport of map pixels, at a cost in proportion to what is visible.
// Tiles stop at the map's bounds, and sprites come in order of their bottom edge, then their id. Plain shapes
// are not drawn. It ignores `layer.hidden`, so that an editor can keep its own choice of layers.
DrawList draw_list(const Map& map, const Layer& layer, PixelRect viewport);

// The same for every layer that is not hidden.
DrawList draw_list(const Map& map, PixelRect viewport);

// The draw must come from a map with this outline.
const ImageId& image_of(const Outline& outline, const Draw& draw);

}  // namespace cotile
