#include "common/image/render.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <unordered_map>

#include <fmt/core.h>

#include "common/image/blending.hpp"
#include "common/image/png.hpp"
#include "common/map/core/limits.hpp"
#include "common/view/draw_list.hpp"

namespace cotile {
namespace {

struct Turn {
  double cos = 1;
  double sin = 0;
};

// Exact at right angles, where a rounding error would double or drop a row of pixels.
Turn turn_of(double degrees) {
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const Turn turn{std::cos(radians), std::sin(radians)};
  return std::fmod(degrees, 90) == 0 ? Turn{std::round(turn.cos), std::round(turn.sin)} : turn;
}

Rgba tinted(Rgba colour, std::uint32_t tint) {
  const auto times = [&](std::uint8_t channel, unsigned shift) {
    return static_cast<std::uint8_t>(((channel * ((tint >> shift) & 0xFFU)) + 127) / 255);
  };
  return {times(colour.red, 16), times(colour.green, 8), times(colour.blue, 0), times(colour.alpha, 24)};
}

// Lays one pixel of the draw's source, counted from its top left once flipped, over `below`.
void blend(Rgba& below, const Image& art, const Draw& draw, Pixel offset) {
  const PixelRect source = draw.source;
  const Pixel pixel{draw.flips.x ? source.right() - 1 - offset.x : source.x + offset.x,
                    draw.flips.y ? source.bottom() - 1 - offset.y : source.y + offset.y};
  if (!art.rect().contains(pixel)) return;
  const Rgba top = draw.tint == no_tint ? art.at(pixel) : tinted(art.at(pixel), draw.tint);
  if (draw.blend != Blend::normal) {
    below = blended(top, below, draw.blend);
  } else {
    below = top.alpha == 255 ? top : over(top, below);
  }
}

void copy_clipped(Image& screen, const Image& art, const Draw& draw) {
  const Pixel corner{static_cast<std::int32_t>(draw.target.x), static_cast<std::int32_t>(draw.target.y)};
  for_each_point(PixelRect{0, 0, draw.source.width, draw.source.height}, [&](Pixel offset) {
    blend(screen.at({corner.x + offset.x, corner.y + offset.y}), art, draw, offset);
  });
}

// Each pixel of the screen takes the pixel of the source that lies under its centre.
void resample(Image& screen, const Image& art, const Draw& draw) {
  ScreenRect target = draw.target;
  if (draw.rotation == 0 && target.width == draw.source.width && target.height == draw.source.height) {
    // Tiled rounds a half to the right and down.
    target.x = std::floor(target.x + 0.5);
    target.y = std::floor(target.y + 0.5);
  }
  const Turn turn = turn_of(draw.rotation);
  const double centre_x = target.x + (target.width / 2);
  const double centre_y = target.y + (target.height / 2);
  const PixelRect extent = extent_of({.x = target.x,
                                      .y = target.y,
                                      .width = target.width,
                                      .height = target.height,
                                      .rotation = draw.rotation});

  for_each_point(intersection(extent, screen.rect()), [&](Pixel pixel) {
    const double right = pixel.x + 0.5 - centre_x;
    const double down = pixel.y + 0.5 - centre_y;
    const double x = (right * turn.cos) + (down * turn.sin) + (target.width / 2);
    const double y = (down * turn.cos) - (right * turn.sin) + (target.height / 2);
    if (x < 0 || x >= target.width || y < 0 || y >= target.height) return;
    blend(screen.at(pixel), art, draw,
          {static_cast<std::int32_t>(x * draw.source.width / target.width),
           static_cast<std::int32_t>(y * draw.source.height / target.height)});
  });
}

class Renderer {
 public:
  Renderer(const Map& map, const LoadImage& load) : map_(map), load_(load) {}

  Image render(PixelRect view) {
    Image screen{{view.width, view.height}};
    for (const Draw& draw : draw_list(map_, view)) {
      const Image& art = image(image_of(map_.outline, draw));
      if (is_pixel_for_pixel(draw)) {
        copy_clipped(screen, art, draw);
      } else {
        resample(screen, art, draw);
      }
    }
    return screen;
  }

 private:
  const Image& image(const ImageId& id) {
    auto found = images_.find(id);
    if (found == images_.end()) found = images_.emplace(id, load_(id)).first;
    return found->second;
  }

  const Map& map_;
  const LoadImage& load_;
  std::unordered_map<ImageId, Image> images_;
};

}  // namespace

void check_view(PixelRect view) {
  if (view.empty()) {
    throw ImageError(fmt::format("The view is {}x{} pixels. Give a width and height of at least 1.",
                                 view.width, view.height));
  }
  if (view.area() > render_pixels_max || std::max(view.width, view.height) > image_side_max) {
    throw ImageError(
        fmt::format("The view is {}x{} pixels, and the limit is {} pixels in all and {} a side. Render it in "
                    "smaller views.",
                    view.width, view.height, render_pixels_max, image_side_max));
  }
  constexpr std::int64_t reach = std::int64_t{coordinate_max} * tile_side_max;
  if (std::max(std::llabs(view.x), std::llabs(view.y)) > reach) {
    throw ImageError(
        fmt::format("The view starts at {},{}, where no map reaches. Keep within {} pixels of 0,0.", view.x,
                    view.y, reach));
  }
}

void draw_on(Image& screen, const Image& art, const Draw& draw) {
  resample(screen, art, draw);
}

Image render(const Map& map, PixelRect view, const LoadImage& load) {
  check_view(view);
  return Renderer{map, load}.render(view);
}

void render_png(std::ostream& out, const Map& map, PixelRect view, const LoadImage& load,
                const std::function<void(std::int32_t rows)>& progress) {
  check_view(view);
  Renderer renderer{map, load};
  write_png(out, {view.width, view.height}, [&](PixelRect rows) {
    Image band = renderer.render({view.x, view.y + rows.y, rows.width, rows.height});
    if (progress) progress(rows.bottom());
    return band;
  });
}

}  // namespace cotile
