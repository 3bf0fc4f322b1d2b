#include "common/image/thumbnail.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "common/map/projection.hpp"

namespace cotile {
namespace {

// A map with more pixels than this is drawn in average colours instead.
constexpr std::int64_t picture_pixels_max = std::int64_t{4'096} * 4'096;
constexpr double drawn_pixels_max = 4.0 * picture_pixels_max;
constexpr double draws_max = 250'000;

constexpr std::int32_t samples_per_pixel = 2;  // Along each axis.
constexpr Rgba unknown_colour{128, 128, 128, 255};

// Indexed by terrain id.
struct TerrainColours {
  std::array<Rgba, 256> full{};
  std::array<Rgba, 256> background{};
};

// Colours are weighted by their alpha, so that transparent pixels do not count.
Rgba average(const Image& image, PixelRect area) {
  std::int64_t red = 0;
  std::int64_t green = 0;
  std::int64_t blue = 0;
  std::int64_t alpha = 0;
  for_each_point(intersection(area, image.rect()), [&](Pixel pixel) {
    const Rgba colour = image.at(pixel);
    const std::int64_t weight = colour.alpha;
    red += colour.red * weight;
    green += colour.green * weight;
    blue += colour.blue * weight;
    alpha += weight;
  });
  if (alpha == 0) return {};
  const auto mean = [](std::int64_t sum, std::int64_t count) {
    return static_cast<std::uint8_t>((sum + (count / 2)) / count);
  };
  return {mean(red, alpha), mean(green, alpha), mean(blue, alpha), mean(alpha, area.area())};
}

std::int32_t scaled(std::int32_t value, std::int32_t numerator, std::int32_t denominator) {
  return static_cast<std::int32_t>(std::int64_t{value} * numerator / denominator);
}

Image shrink(const Image& image, PixelSize size) {
  const PixelSize from = image.size();
  Image small(size);
  for_each_point(small.rect(), [&](Pixel pixel) {
    const std::int32_t left = scaled(pixel.x, from.width, size.width);
    const std::int32_t top = scaled(pixel.y, from.height, size.height);
    small.at(pixel) = average(image, {left, top, scaled(pixel.x + 1, from.width, size.width) - left,
                                      scaled(pixel.y + 1, from.height, size.height) - top});
  });
  return small;
}

PixelSize fitted(PixelRect picture, PixelSize size_max) {
  const double scale = std::min({1.0, static_cast<double>(size_max.width) / picture.width,
                                 static_cast<double>(size_max.height) / picture.height});
  const auto side = [&](std::int32_t pixels) {
    return std::max(1, static_cast<std::int32_t>(std::lround(pixels * scale)));
  };
  return {side(picture.width), side(picture.height)};
}

bool shows_tiles(const Layer& layer) {
  return layer.kind == LayerKind::tiles && !layer.hidden;
}

bool is_cheap_to_render(const Map& map, PixelRect picture) {
  if (picture.area() > picture_pixels_max) return false;
  const auto layers = static_cast<double>(std::ranges::count_if(map.outline.layers, shows_tiles));
  double draws = layers * static_cast<double>(map.outline.bounds.area());
  double pixels = layers * static_cast<double>(picture.area());
  map.scenery.for_each_touching(picture, [&](const Object& object) {
    ++draws;
    if (object.sprite != no_sprite)
      pixels += static_cast<double>(intersection(extent_of(object), picture).area());
  });
  return draws <= draws_max && pixels <= drawn_pixels_max;
}

Rgba tile_colour(const Image& art, const Sheet& sheet, Mask mask) {
  if (art.rect().empty()) return unknown_colour;
  const auto tile = std::ranges::find(sheet.tiles, mask, &SheetTile::mask);
  if (tile == sheet.tiles.end()) return {};
  return average(art, {tile->source.x, tile->source.y, sheet.tile.width, sheet.tile.height});
}

// Each image is loaded once, and only one is held at a time.
TerrainColours colours_of(const Outline& outline, const LoadImage& load) {
  std::map<ImageId, std::vector<const Terrain*>> by_image;
  TerrainColours colours;
  for (const Terrain& terrain : outline.terrains) {
    colours.full.at(raw(terrain.id)) = unknown_colour;
    if (!terrain.sheet.tiles.empty()) by_image[terrain.sheet.image].push_back(&terrain);
  }
  for (const auto& [image, terrains] : by_image) {
    const Image art = load(image);
    for (const Terrain* terrain : terrains) {
      colours.full.at(raw(terrain->id)) = tile_colour(art, terrain->sheet, full_mask_of(terrain->sheet.kind));
      colours.background.at(raw(terrain->id)) = tile_colour(art, terrain->sheet, 0);
    }
  }
  return colours;
}

// Each pixel takes the colours of the corner nearest to its centre.
Image paint_colours(const Map& map, PixelSize size, const TerrainColours& colours) {
  const CellRect bounds = map.outline.bounds;
  const auto nearest = [](std::int32_t pixel, std::int32_t cells, std::int32_t pixels) {
    return (scaled((2 * pixel) + 1, cells, pixels) + 1) / 2;
  };
  Image image(size);
  for (const Layer& layer : map.outline.layers) {
    if (!shows_tiles(layer)) continue;
    const TileLayer& tiles = map.tiles.at(layer.id);
    const Rgba background = colours.background.at(raw(layer.background));
    const TileLayer& cell_grid = map.cell_grid(layer.id);
    const bool is_unpainted = tiles.chunks().empty() && cell_grid.chunks().empty();
    if (is_unpainted && tiles.base() == no_terrain && background.alpha == 0) continue;
    for_each_point(image.rect(), [&](Pixel pixel) {
      const Corner corner{bounds.x + nearest(pixel.x, bounds.width, size.width),
                          bounds.y + nearest(pixel.y, bounds.height, size.height)};
      const TerrainId terrain = tiles.at(corner);
      const Rgba below =
          over(terrain == no_terrain ? background : colours.full.at(raw(terrain)), image.at(pixel));
      image.at(pixel) = over(colours.full.at(raw(cell_grid.at(corner))), below);
    });
  }
  return image;
}

}  // namespace

Image thumbnail(const Map& map, PixelSize size_max, const LoadImage& load) {
  const PixelRect picture = pixels_of(map.outline.bounds, map.outline);
  const PixelSize size = fitted(picture, size_max);
  if (is_cheap_to_render(map, picture)) return shrink(render(map, picture, load), size);

  const PixelSize sampled{size.width * samples_per_pixel, size.height * samples_per_pixel};
  return shrink(paint_colours(map, sampled, colours_of(map.outline, load)), size);
}

}  // namespace cotile
