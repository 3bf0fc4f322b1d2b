#pragma once

// The scatter brush. edit.proto describes its settings.

#include <cstdint>
#include <vector>

#include "common/map/map.hpp"

namespace cotile {

struct Scatter {
  struct Item {
    SpriteId sprite = no_sprite;
    Tile tile = no_tile;
    PixelSize size;
    double weight = 1;
  };

  LayerId layer{};
  std::vector<Cell> cells;  // In reading order.
  std::vector<Item> items;  // At least one.
  double density = 1;
  double spacing = 0;
  bool flips = false;
  std::vector<TerrainId> terrains;
  std::uint64_t seed = 0;
  bool erases = false;
};

struct Scattered {
  std::vector<Object> placed;  // Still without ids.
  std::vector<const Object*> removed;
  std::vector<Override> tiles;
};

Scattered scattered(const Scatter& scatter, const Map& map);

}  // namespace cotile
