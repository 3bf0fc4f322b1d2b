#pragma once

// The elements of Wang sets, which are Tiled's terrain.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "common/formats/tiled/document/tree.hpp"
#include "common/map/art/cell_masks.hpp"

namespace cotile::tiled {

// Colours from 1, clockwise from the top side, as the bits of a cell mask.
using WangId = std::array<std::uint32_t, 8>;

// The index in a WangId of each of a cell's corners.
inline constexpr std::array<std::size_t, 4> corner_places{7, 1, 5, 3};

WangId wang_id_of(Node wang_tile);
// Nothing for a type that Tiled does not have.
std::optional<TerrainKind> kind_of_set(Node wang_set);

double probability_of(Node tile_or_colour);
// By tile id, for the tiles that have a <tile> element.
std::map<std::uint32_t, double> tile_probabilities(Node tileset);

Node add_wang_set(Node tileset, std::string_view name, TerrainKind kind);
void add_wang_tile(Node set, std::string_view tile, const WangId& id);
// Makes the element a <wangcolor>, and gives it what Tiled needs.
void complete_colour(Node colour);

}  // namespace cotile::tiled
