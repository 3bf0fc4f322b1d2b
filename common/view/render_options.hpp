#pragma once

// Tiled's options for drawing tiles. An imported map keeps them in its extras.

#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"

namespace cotile {

// The order in which an orthogonal map's cells are drawn, which shows where tiles overlap.
struct RenderOrder {
  bool right_to_left = false;
  bool bottom_to_top = false;
};

RenderOrder render_order_of(const Outline& outline);

// How a layer's colours are combined with those below. They are the blend modes of CSS, and `add`.
enum class Blend : std::uint8_t {
  normal,
  add,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion
};
// A layer without a mode of its own has that of its group.
Blend blend_of(const Outline& outline, const Layer& layer);

double opacity_of(const Object& object);

// Whether a tile that is resized keeps its proportions, in the middle of its box.
bool keeps_proportions(const Tileset& tileset);

// The box that a tile fills, and the scale of its picture inside that.
struct TileFit {
  PixelSize box;
  double scale_x = 1;
  double scale_y = 1;
};

// A tileset may have its tiles drawn at the size of the map's cells, stretched or in proportion.
TileFit fit_of(const Outline& outline, const Tileset& tileset, PixelSize picture);

}  // namespace cotile
