#pragma once

// A rectangle of one layer as bytes, for a clipboard. It is encoded like a chunk, but with any width.

#include <optional>
#include <string>
#include <string_view>

#include "common/map/core/geometry.hpp"
#include "common/map/grid/tile_layer.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile {

// The cells have at most edit_corners_max corners.
std::string encode_area(const TileLayer& layer, CellRect cells);

// The edit that puts an area on `to`, which is of its size. `skip_empty` leaves out the corners without
// terrain. Nothing if the bytes are malformed.
std::optional<TileEdit> decode_area(std::string_view bytes, CellRect to, bool skip_empty, LayerId grid = {});

}  // namespace cotile
