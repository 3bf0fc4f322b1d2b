#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/map/core/geometry.hpp"

namespace cotile {

// Alpha is straight, not premultiplied.
struct Rgba {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  friend bool operator==(Rgba, Rgba) = default;
};

// `top` laid over `bottom` (source-over).
Rgba over(Rgba top, Rgba bottom);

class Image {
 public:
  Image() = default;

  // All transparent.
  explicit Image(PixelSize size) : size_(size), pixels_(static_cast<std::size_t>(rect().area())) {}

  [[nodiscard]] PixelSize size() const { return size_; }
  [[nodiscard]] PixelRect rect() const { return {0, 0, size_.width, size_.height}; }

  // The pixel or row must be inside the image.
  [[nodiscard]] Rgba at(Pixel pixel) const { return pixels_[index(pixel)]; }
  [[nodiscard]] Rgba& at(Pixel pixel) { return pixels_[index(pixel)]; }
  [[nodiscard]] std::span<const Rgba> row(std::int32_t y) const { return {&pixels_[index({0, y})], width()}; }
  [[nodiscard]] std::span<Rgba> row(std::int32_t y) { return {&pixels_[index({0, y})], width()}; }

  // Transparent where the area reaches beyond the image.
  [[nodiscard]] Image crop(PixelRect area) const;

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(size_.width); }
  [[nodiscard]] std::size_t index(Pixel pixel) const {
    return (static_cast<std::size_t>(pixel.y) * width()) + static_cast<std::size_t>(pixel.x);
  }

  PixelSize size_;
  std::vector<Rgba> pixels_;
};

}  // namespace cotile
