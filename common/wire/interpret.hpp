#pragma once

// Turns the edits that clients predict into the map's own types. The server and the editor's WebAssembly both
// compile this, so nothing here throws: an invalid edit gives an empty result, and common/edits says why.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/base/text.hpp"
#include "common/map/core/object.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/outline.hpp"
#include "common/map/tools/scatter.hpp"
#include "common/map/tools/stroke.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile {

// The number in a reference such as "#12".
inline std::optional<std::uint64_t> id_in_reference(std::string_view reference) {
  if (!reference.starts_with('#')) return std::nullopt;
  return parsed<std::uint64_t>(reference.substr(1));
}

// A reference is a name, or "#" and an id. Null if there is no such entry.
template <typename Entry>
const Entry* find_named(const std::vector<Entry>& entries, std::string_view reference) {
  const std::optional<std::uint64_t> id = id_in_reference(reference);
  for (const Entry& entry : entries) {
    if (id ? raw(entry.id) == *id : entry.name == reference) return &entry;
  }
  return nullptr;
}

// An empty reference means the lowest layer of that kind. Null if the layer is of another kind.
const Layer* find_layer(const Outline& outline, std::string_view reference, LayerKind kind);

// Within coordinate_max of the origin.
bool is_within_reach(const v1::Point& point);

bool is_brush(const v1::Stroke& message);
std::optional<Stroke> stroke_of(const v1::Stroke& message, TerrainId terrain);

// Nothing if it names what the map lacks, or covers too much.
std::optional<Scatter> scatter_of(const v1::Scatter& message, const Outline& outline);

// Both are clipped to the map. An empty name in the block's palette stands for `base`.
Footprint footprint_of(const v1::Block& block, const Outline& outline, TerrainId base);
std::vector<Override> overrides_of(const v1::Stamp& stamp, CellRect bounds);

// Unless it is given, the size is that of the sprite or the tile, or one cell for a shape with an area.
std::optional<Object> object_of(const v1::Place& place, const Outline& outline);

}  // namespace cotile
