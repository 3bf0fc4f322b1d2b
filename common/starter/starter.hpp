#pragma once

// What a new map begins with. The art is drawn by the code in this folder, the same on every machine.

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/map.hpp"

namespace cotile {

inline constexpr LayerId starter_ground{1};
inline constexpr LayerId starter_scenery{2};
inline constexpr PixelSize starter_tile{32, 32};

// Those that lie on corners, lowest first and with ids from 1. A fence and a wall on cells follow them.
inline constexpr std::array<std::string_view, 5> starter_terrains{"water", "sand", "grass", "dirt", "stone"};

struct StarterImage {
  std::string png;
  PixelSize size;
};

using StoreImage = std::function<ImageId(const StarterImage&)>;

// The layers `ground` and `scenery`.
std::vector<Layer> starter_layers(TerrainId base);

// An unpainted map with the layers `ground` and `scenery`, the starter terrains, and sprites that include
// `house`, `tree` and `rock`. `base` is the base terrain of `ground`: empty for none, or one of
// starter_terrains, or else this throws std::invalid_argument with a message for the user.
// `store` is called once for each image. The art is drawn once a process, and any thread may call this.
Map starter_map(CellRect bounds, PixelSize tile, std::string_view base, const StoreImage& store);

inline constexpr CellRect demo_island_bounds{0, 0, 96, 64};

// Paints terrain and places scenery on starter_map(demo_island_bounds, starter_tile, "water", ...).
void paint_demo_island(Map& map);

}  // namespace cotile
