#include "common/formats/corners/placeholder.hpp"

#include <cmath>
#include <cstdint>
#include <variant>

#include "common/image/png.hpp"
#include "common/map/art/sheet_cutting.hpp"

namespace cotile {
namespace {

constexpr std::int32_t mask_count = full_mask + 1;

// How much terrain covers a point of the tile: 1 on the mask's corners, falling to 0. Neighbouring cells
// agree on their edge.
double coverage(unsigned mask, double across, double down) {
  const auto bit = [&](unsigned index) { return static_cast<double>((mask >> index) & 1U); };
  return std::lerp(std::lerp(bit(0), bit(1), across), std::lerp(bit(2), bit(3), across), down);
}

Rgba darker(Rgba colour) {
  const auto dim = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel * 4 / 5); };
  return {dim(colour.red), dim(colour.green), dim(colour.blue), colour.alpha};
}

}  // namespace

Rgba placeholder_colour(std::string_view name) {
  std::uint32_t hash = 0;
  for (const char letter : name) hash = (hash + static_cast<std::uint8_t>(letter)) * 0x9E37'79B1U;
  const auto channel = [&](unsigned shift) {
    return static_cast<std::uint8_t>(80 + ((hash >> shift) & 0x7FU));
  };
  return {channel(25), channel(18), channel(11), 255};
}

Sheet placeholder_sheet(Rgba colour, PixelSize tile, const KeepImage& keep) {
  constexpr double edge = 0.4;
  constexpr double rim = 0.46;
  Image strip({tile.width * mask_count, tile.height});
  for_each_point(strip.rect(), [&](Pixel pixel) {
    const double covered =
        coverage(static_cast<unsigned>(pixel.x / tile.width), ((pixel.x % tile.width) + 0.5) / tile.width,
                 (pixel.y + 0.5) / tile.height);
    if (covered >= edge) strip.at(pixel) = covered < rim ? darker(colour) : colour;
  });
  return std::get<Sheet>(cut_sheet(keep(encode_png(strip), strip.size()), strip.size(), {}, tile));
}

}  // namespace cotile
