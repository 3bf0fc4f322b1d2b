#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/art/sheet.hpp"
#include "common/map/art/tileset.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

enum class LayerKind : std::uint8_t { tiles, scenery, group, image };

// How a layer is drawn. A group's offset, opacity and tint add to those of the layers in it.
struct LayerStyle {
  LayerId group{};  // The layer that it is in; 0 for none.
  double offset_x = 0;
  double offset_y = 0;
  double opacity = 1;
  std::uint32_t tint = 0xFFFF'FFFF;  // 0xAARRGGBB, by which colours are multiplied.
  bool listed_order = false;         // Its objects are drawn by their `order`, not by their bottom edge.
  ImageId image;                     // Of an image layer.
  PixelSize image_size;
  bool repeat_x = false;
  bool repeat_y = false;
  std::string extras;
  double parallax_x = 1;  // How fast it scrolls in the game. cotile draws it unshifted.
  double parallax_y = 1;

  friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

struct Layer {
  LayerId id{};
  std::string name;
  LayerKind kind = LayerKind::tiles;
  bool hidden = false;
  TerrainId base = no_terrain;  // Fixed when the layer is made.
  TerrainId background = no_terrain;
  LayerStyle style;
  CustomData data;

  friend bool operator==(const Layer&, const Layer&) = default;
};

struct Terrain {
  TerrainId id{};
  std::string name;
  Sheet sheet;  // Without tiles if a corner set has its art.
  CustomData data;

  [[nodiscard]] bool is_on_cells() const { return sheet.kind != TerrainKind::corner; }

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

struct Sprite {
  SpriteId id{};
  std::string name;
  ImageId image;
  PixelRect source;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

// A saved piece of a map.
struct Prefab {
  PrefabId id{};
  std::string name;
  std::string fragment;  // A v1::Fragment, in binary form.

  friend bool operator==(const Prefab&, const Prefab&) = default;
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

// The grid of a staggered or a hexagonal map. map.proto describes the fields.
struct Stagger {
  bool columns = false;
  bool even = false;
  bool hexagonal = false;
  std::int32_t side = 0;

  [[nodiscard]] bool shifts(Cell cell) const { return ((columns ? cell.x : cell.y) % 2 == 0) == even; }
  friend bool operator==(Stagger, Stagger) = default;
};

// Everything about a map but its corners and its objects.
struct Outline {
  CellRect bounds;
  PixelSize tile;
  std::vector<Layer> layers;      // Lowest first.
  std::vector<Terrain> terrains;  // Lowest first.
  std::vector<Sprite> sprites;
  std::vector<Lock> locks;  // Oldest first.

  std::optional<Pixel> isometric_origin;  // On an isometric map, where corner 0,0 is.
  std::vector<Tileset> tilesets;
  std::vector<CornerSet> corner_sets;
  // Here and elsewhere: what cotile does not know, as a fragment of Tiled's XML, kept for exporting.
  std::string extras;
  CustomData data;
  std::vector<TypeDefinition> types;
  std::int64_t project = 0;  // The id of the project whose library it follows, if any.

  std::vector<Prefab> prefabs;
  std::optional<Stagger> stagger;

  [[nodiscard]] bool has_cell_terrains() const;

  // Null if there is none.
  [[nodiscard]] const Layer* find(LayerId id) const;  // The id of a layer's cell grid finds that layer.
  [[nodiscard]] const Prefab* find(PrefabId id) const;
  [[nodiscard]] const Terrain* find(TerrainId id) const;
  [[nodiscard]] const Sprite* find(SpriteId id) const;
  [[nodiscard]] const Tileset* find(TilesetId id) const;
  [[nodiscard]] const TypeDefinition* find(TypeId id) const;
  [[nodiscard]] const TypeDefinition* find_type(std::string_view name) const;

  friend bool operator==(const Outline&, const Outline&) = default;
};

}  // namespace cotile
