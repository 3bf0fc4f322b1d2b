#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "client/web/wasm/compositor/patch.hpp"
#include "client/web/wasm/compositor/scene.hpp"

namespace cotile::web {

// The quick way to paint most of a stamped layer, where its cells lie exactly on the patches and it has the
// normal blend mode.
class AtlasPainter {
 public:
  AtlasPainter(const Scene& scene, TileStyle style) : scene_(scene), style_(style) {}

  // Lays each tile on its patch, and returns how many it got through. It stops at derived_tile, and at a tile
  // that is animated or does not exactly cover its cell.
  std::size_t lay(std::span<const Tile> tiles, Patch* patches);

 private:
  struct Overlay {
    std::span<const Rgba> top;
    Rgba* bottom = nullptr;
  };

  bool add(Tile tile, PixelSize size);

  const Scene& scene_;
  TileStyle style_;
  std::array<Atlas*, 4> atlases_{};  // By the parity of their size.
  std::array<Overlay, 32> batch_;
};

}  // namespace cotile::web
