#pragma once

// What a copy of a rectangle takes, for the server and for the editor's clipboard alike.

#include <optional>
#include <string>
#include <vector>

#include "common/map/map.hpp"

namespace cotile {

struct Copied {
  std::vector<LayerId> tile_layers;    // Back to front.
  std::vector<const Object*> objects;  // Those whose centres lie in the cells, in order of id.
};

// From every layer that is shown, or else from `only`, even if that is hidden. A group stands for the layers
// that it would show.
Copied copied_from(const Map& map, CellRect cells, std::optional<LayerId> only = std::nullopt);

Copied copied_from(const Map& map, CellRect cells, const std::vector<const Layer*>& layers);

// For Fragment.Tiles.cells.
std::string encode_cell_terrains(const Map& map, LayerId layer, CellRect cells);

}  // namespace cotile
