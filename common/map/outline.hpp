#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cotile/map/geometry.hpp"
#include "cotile/map/ids.hpp"
#include "cotile/map/sheet.hpp"

namespace cotile {

enum class LayerKind : std::uint8_t { tiles, scenery };

struct Layer {
  LayerId id{};
  std::string name;
  LayerKind kind = LayerKind::tiles;
  bool hidden = false;
  TerrainId base = no_terrain;  // Fixed when the layer is made.
  TerrainId background = no_terrain;

  friend bool operator==(const Layer&, const Layer&) = default;
};

struct Terrain {
  TerrainId id{};
  std::string name;
  Sheet sheet;

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

struct Sprite {
  SpriteId id{};
  std::string name;
  ImageId image;
  PixelRect source;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

// A member's claim on part of a map.
struct Lock {
  LockId id{};
  MemberId owner = 0;
  std::string owner_name;
  std::optional<LayerId> layer;   // Without it, every layer.
  std::optional<CellRect> cells;  // Without it, the whole layer.
  std::string note;

  friend bool operator==(const Lock&, const Lock&) = default;
};

// Everything about a map but its corners and its objects.
struct Outline {
  CellRect bounds;
  PixelSize tile;
  std::vector<Layer> layers;      // Lowest first.
  std::vector<Terrain> terrains;  // Lowest first.
  std::vector<Sprite> sprites;
  std::vector<Lock> locks;  // Oldest first.

  // Null if there is none.
  [[nodiscard]] const Layer* find(LayerId id) const;
  [[nodiscard]] const Terrain* find(TerrainId id) const;
  [[nodiscard]] const Sprite* find(SpriteId id) const;

  friend bool operator==(const Outline&, const Outline&) = default;
};

}  // namespace cotile
