#include "client/web/wasm/compositor/bitmap.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include <wasm_simd128.h>

#include "common/image/blending.hpp"
#include "common/view/sampler.hpp"

namespace cotile::web {
namespace {

// Along each side of a pixel. The limit keeps the cost in proportion to the bitmap, however large the art is.
constexpr std::int32_t samples_max = 4;

PixelRect rect_of(const Bitmap& bitmap) {
  return {0, 0, bitmap.size.width, bitmap.size.height};
}

// Four floats from 0 to 1.
v128_t channels_of(Rgba colour) {
  const v128_t whole =
      wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(&colour)));
  return wasm_f32x4_mul(wasm_f32x4_convert_i32x4(whole), wasm_f32x4_splat(1.0F / 255));
}

Rgba colour_of(v128_t channels) {
  const v128_t scaled = wasm_f32x4_nearest(wasm_f32x4_mul(channels, wasm_f32x4_splat(255)));
  const v128_t whole = wasm_i32x4_trunc_sat_f32x4(scaled);
  const v128_t halves = wasm_i16x8_narrow_i32x4(whole, whole);
  Rgba colour;
  wasm_v128_store32_lane(&colour, wasm_u8x16_narrow_i16x8(halves, halves), 0);
  return colour;
}

// The alpha in the lanes of the three colours, and 1 in its own.
v128_t alpha_factors(v128_t channels) {
  return wasm_i32x4_shuffle(channels, wasm_f32x4_splat(1), 3, 3, 3, 4);
}

v128_t premultiplied(Rgba straight) {
  const v128_t channels = channels_of(straight);
  return wasm_f32x4_mul(channels, alpha_factors(channels));
}

Rgba unmultiplied(Rgba colour) {
  if (colour.alpha == 255 || colour.alpha == 0) return colour;
  const v128_t channels = channels_of(colour);
  return colour_of(wasm_f32x4_div(channels, alpha_factors(channels)));
}

// Of four premultiplied pixels: top + bottom * (255 - top's alpha) / 255.
v128_t source_over(v128_t top, v128_t bottom) {
  const v128_t inverse_alpha = wasm_u32x4_shr(wasm_v128_not(top), 24);
  const v128_t clearness = wasm_v128_or(inverse_alpha, wasm_i32x4_shl(inverse_alpha, 16));
  const auto faded = [&](v128_t channels) {
    // For x = product + 128, the high byte of x + (x >> 8) is the product / 255, rounded.
    const v128_t x = wasm_i16x8_add(wasm_i16x8_mul(channels, clearness), wasm_i16x8_const_splat(128));
    return wasm_i16x8_add(x, wasm_u16x8_shr(x, 8));
  };
  const v128_t low_bytes = wasm_i16x8_const_splat(0xFF);
  const v128_t red_and_blue = wasm_u16x8_shr(faded(wasm_v128_and(bottom, low_bytes)), 8);
  const v128_t green_and_alpha = wasm_v128_andnot(faded(wasm_u16x8_shr(bottom, 8)), low_bytes);
  return wasm_u8x16_add_sat(top, wasm_v128_or(red_and_blue, green_and_alpha));
}

void lay_span(std::span<const Rgba> top, Rgba* bottom) {
  const std::size_t in_fours = top.size() / 4 * 4;
  lay_fours(top.first(in_fours), bottom);
  for (std::size_t index = in_fours; index < top.size(); ++index) {
    const v128_t laid =
        source_over(wasm_v128_load32_zero(&top[index]), wasm_v128_load32_zero(&bottom[index]));
    wasm_v128_store32_lane(&bottom[index], laid, 0);
  }
}

void blend_span(std::span<const Rgba> top, Rgba* bottom, Blend blend) {
  for (const Rgba above : top) {
    if (above.alpha > 0)
      *bottom = colour_of(premultiplied(blended(unmultiplied(above), unmultiplied(*bottom), blend)));
    ++bottom;
  }
}

void lay_rows(const Bitmap& top, Bitmap& bottom, Pixel position, Blend blend) {
  const PixelRect whole{position.x, position.y, top.size.width, top.size.height};
  const PixelRect shared = intersection(whole, rect_of(bottom));
  for (Pixel start{shared.x, shared.y}; start.y < shared.bottom(); ++start.y) {
    const std::span row{&top.pixels[index_in(whole, start)], static_cast<std::size_t>(shared.width)};
    Rgba* below = &bottom.pixels[index_in(rect_of(bottom), start)];
    if (blend == Blend::normal) {
      lay_span(row, below);
    } else {
      blend_span(row, below, blend);
    }
  }
}

}  // namespace

void Bitmap::reset(PixelSize next) {
  size = next;
  pixels.clear();
  pixels.resize(static_cast<std::size_t>((rect_of(*this).area() + 3) / 4 * 4));
}

Bitmap rasterise(const Draw& draw, const Image& art, PixelSize extent, PixelSize size) {
  const auto samples_along = [](std::int32_t from, std::int32_t to) {
    return std::min((from + to - 1) / to, samples_max);
  };
  const PixelRect samples{0, 0, samples_along(extent.width, size.width),
                          samples_along(extent.height, size.height)};
  const ExactPoint step{static_cast<double>(extent.width) / (size.width * samples.width),
                        static_cast<double>(extent.height) / (size.height * samples.height)};
  const auto tint_byte = [&](unsigned shift) { return static_cast<std::uint8_t>(draw.tint >> shift); };
  const v128_t tint = premultiplied({tint_byte(16), tint_byte(8), tint_byte(0), tint_byte(24)});
  const v128_t weight = wasm_f32x4_div(tint, wasm_f32x4_splat(static_cast<float>(samples.area())));

  const Sampler sampler(draw);
  Bitmap bitmap;
  bitmap.reset(size);
  for_each_point(rect_of(bitmap), [&](Pixel pixel) {
    v128_t sum = wasm_f32x4_splat(0);
    for_each_point(samples, [&](Pixel sample) {
      const std::optional<Pixel> source =
          sampler.at({((pixel.x * samples.width) + sample.x + 0.5) * step.x,
                      ((pixel.y * samples.height) + sample.y + 0.5) * step.y});
      if (source && art.rect().contains(*source)) sum = wasm_f32x4_add(sum, premultiplied(art.at(*source)));
    });
    bitmap.pixels[index_in(rect_of(bitmap), pixel)] = colour_of(wasm_f32x4_mul(sum, weight));
  });
  return bitmap;
}

void lay(const Bitmap& top, Bitmap& bottom, Pixel position, Blend blend) {
  // Most tiles fit their patch, and so need no work for each row.
  if (blend == Blend::normal && position == Pixel{} && top.size == bottom.size)
    return lay_fours(top.pixels, bottom.pixels.data());
  lay_rows(top, bottom, position, blend);
}

void lay_fours(std::span<const Rgba> top, Rgba* bottom) {
  const Rgba* above = top.data();
  for (const Rgba* end = above + top.size(); above != end; above += 4, bottom += 4)
    wasm_v128_store(bottom, source_over(wasm_v128_load(above), wasm_v128_load(bottom)));
}

void copy_to(Image& image, const Bitmap& bitmap, Pixel position) {
  auto row = bitmap.pixels.begin();
  for (std::int32_t y = 0; y < bitmap.size.height; ++y, row += bitmap.size.width) {
    std::transform(row, row + bitmap.size.width, &image.at({position.x, position.y + y}), unmultiplied);
  }
}

}  // namespace cotile::web
