#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "client/web/wasm/compositor/scene.hpp"
#include "common/image/image.hpp"

namespace cotile::web {

// A rectangle of the map as one image of all its visible layers. It is painted in patches of one tile's size.
// An animated patch keeps its stack of graphics, so its next frame needs neither the map nor its neighbours.
class Block {
 public:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  // `scale` counts the image's pixels to a map pixel, and is at most 1.
  Block(PixelRect area, PixelSize tile, double scale);

  // Paints the stale map pixels, and each patch whose animation has moved on. Returns the image's pixels that
  // may have changed.
  PixelRect paint(const Scene& scene, PixelRect stale);

  // Call it when the graphics that it was painted with are destroyed.
  void forget_graphics();

  // Empty while the block has never shown anything.
  [[nodiscard]] const Image& image() const { return image_; }

  // When the first of its animated patches changes.
  [[nodiscard]] std::uint64_t until_ms() const;

 private:
  struct Patch {
    std::vector<PlacedGraphic>
        stack;  // Between paintings it is empty, unless that is all that animation needs.
    std::uint64_t until_ms = never;
  };

  [[nodiscard]] CellRect patches_touching(PixelRect pixels) const;
  [[nodiscard]] PixelRect pixels_of_patches(CellRect patches) const;
  [[nodiscard]] PixelRect scaled(PixelRect pixels) const;
  Patch& patch_at(Cell position) { return patches_[index_in(grid_, position)]; }

  void restack(const Scene& scene, CellRect patches);
  void paint_patch(const Scene& scene, Cell position);

  PixelRect area_;
  PixelSize tile_;
  double scale_;
  CellRect grid_;  // It starts at 0,0, with the patch at the area's top left.
  std::vector<Patch> patches_;
  Bitmap scratch_;
  Image image_;
};

}  // namespace cotile::web
