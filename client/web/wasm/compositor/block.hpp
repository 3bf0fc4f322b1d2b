#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "client/web/wasm/compositor/patch.hpp"
#include "client/web/wasm/compositor/scene.hpp"
#include "common/image/image.hpp"

namespace cotile::web {

// A rectangle of the map as one image of all its visible layers. It is painted in patches of one tile's size,
// so an edit or an animation costs only the patches that it touches.
class Block {
 public:
  // `scale` counts the image's pixels to a map pixel, and is at most 1.
  Block(PixelRect area, PixelSize tile, double scale);

  // Paints the stale map pixels, and each patch whose animation has moved on.
  void paint(const Scene& scene, PixelRect stale);

  // Call it when the graphics that it was painted with are destroyed.
  void forget_graphics();

  // Empty while the block has never shown anything.
  [[nodiscard]] const Image& image() const { return image_; }

  // When the first of its animated patches changes.
  [[nodiscard]] std::uint64_t until_ms() const { return until_ms_; }

 private:
  [[nodiscard]] CellRect patches_touching(PixelRect pixels) const;
  [[nodiscard]] PixelRect pixels_of_patches(CellRect patches) const;
  [[nodiscard]] PixelRect scaled(PixelRect pixels) const;
  [[nodiscard]] PixelRect scaled_patch(Cell position) const;
  Patch& patch_at(Cell position) { return patches_[index_in(grid_, position)]; }

  void compose(const Scene& scene, std::span<const Cell> positions);
  void refill(const Scene& scene, CellRect patches);
  void add_draws(const Scene& scene, const Layer& layer, PixelRect part);
  void add_tiles(const Scene& scene, const Layer& layer, PixelRect part);
  void add(const Scene& scene, const PlacedGraphic& placed, Pixel offset, PixelRect part);

  PixelRect area_;
  PixelSize tile_;
  double scale_;
  CellRect grid_;  // It starts at 0,0, with the patch at the area's top left.
  std::vector<Patch> patches_;
  std::vector<Cell> animated_;  // The patches that will change.
  std::uint64_t until_ms_ = never_ms;
  Image image_;
};

}  // namespace cotile::web
