#include "common/image/render.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <unordered_map>

#include <fmt/core.h>

#include "common/image/blending.hpp"
#include "common/image/png.hpp"
#include "common/map/core/limits.hpp"
#include "common/view/draw_list.hpp"
#include "common/view/sampler.hpp"

namespace cotile {
namespace {

Rgba tinted(Rgba colour, std::uint32_t tint) {
  const auto times = [&](std::uint8_t channel, unsigned shift) {
    return static_cast<std::uint8_t>(((channel * ((tint >> shift) & 0xFFU)) + 127) / 255);
  };
  return {times(colour.red, 16), times(colour.green, 8), times(colour.blue, 0), times(colour.alpha, 24)};
}

// Lays one pixel of the draw's image over `below`.
void blend(Rgba& below, const Image& art, const Draw& draw, Pixel pixel) {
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
    blend(screen.at({corner.x + offset.x, corner.y + offset.y}), art, draw,
          Sampler::flipped(draw.source, draw.flips, offset));
  });
}

// Each pixel of the screen takes the pixel of the source that lies under its centre.
void resample(Image& screen, const Image& art, const Draw& draw) {
  const Sampler sampler(draw);
  for_each_point(intersection(sampler.extent(), screen.rect()), [&](Pixel pixel) {
    const std::optional<Pixel> source = sampler.at({pixel.x + 0.5, pixel.y + 0.5});
    if (source) blend(screen.at(pixel), art, draw, *source);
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
