#pragma once

// Deltas in the packed form that Update.deltas describes.

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/chunk.hpp"

namespace cotile {

// The corners of some cells of one chunk that took one terrain.
struct Delta {
  LayerId layer{};
  TerrainId terrain{};
  CellRect cells;
  std::string_view masks;  // Four bits a cell.

  [[nodiscard]] ChunkPosition chunk() const;
};

// Appends the deltas that turn `before` into `after`: none if they are equal.
void append_deltas(std::string& out, LayerId layer, ChunkPosition position, const Chunk& before,
                   const Chunk& after);

// False if the bytes are malformed, in which case the deltas before the fault have been visited.
bool for_each_delta(std::string_view packed, const std::function<void(const Delta&)>& visit);

void apply(const Delta& delta, Chunk& chunk);

// The overrides that turn those of `before` into those of `after`, as Update.TileDelta.tiles describes them.
std::vector<std::uint32_t> tile_delta(const Chunk& before, const Chunk& after);
// False if the numbers are malformed, in which case the tiles before the fault have been set.
[[nodiscard]] bool apply_tile_delta(std::span<const std::uint32_t> tiles, Chunk& chunk);

}  // namespace cotile
