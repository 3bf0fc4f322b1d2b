#pragma once

// Converts between <object> elements and Objects. Tiled places and rotates an object by its anchor, and
// cotile by its box.

#include <cstdint>
#include <optional>

#include "common/formats/tiled/document/tree.hpp"
#include "common/formats/tiled/shapes.hpp"
#include "common/map/core/object.hpp"
#include "common/map/projection.hpp"

namespace cotile::tiled {

// The highest id of a layer or an object. Tiled's ids are 32-bit, and it needs room for new ones.
inline constexpr std::int32_t id_max = 1'000'000'000;
// How far from 0,0 anything may be placed.
inline constexpr double reach_pixels = 5e8;

// How a file's coordinates relate to the map's.
struct FileCoordinates {
  const Outline* outline = nullptr;
  Cell origin;            // What the file calls cell 0,0.
  std::int32_t rows = 0;  // The height in the file's header.

  // What to add to an image layer's offset in the file.
  [[nodiscard]] ExactPoint image_shift() const;
  // Converts either way, since an odd origin swaps the even and the odd rows.
  [[nodiscard]] Stagger seen_from_origin(Stagger stagger) const;
};

// The tile or sprite that an object's gid refers to.
struct ObjectArt {
  Tile tile = no_tile;  // Without flips.
  SpriteId sprite = no_sprite;
  PixelSize size;
  Pixel offset;
  ExactPoint anchor;  // In widths and heights from the top left.
};

ExactPoint anchor_of(Node tileset, const Outline& outline);

// Copies from the template's object whatever `object` lacks.
void apply_template(Node object, Node defaults);

// Reads everything but the layer and the order. The id is 0 if the file has no usable one.
Object read_object(Node node, const std::optional<ObjectArt>& art, const FileCoordinates& coordinates);

void write_object(Node node, const Object& object, const std::optional<ObjectArt>& art,
                  const FileCoordinates& coordinates);

}  // namespace cotile::tiled
