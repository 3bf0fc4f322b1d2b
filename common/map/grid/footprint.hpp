#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/grid/chunk.hpp"

namespace cotile {

// The corners from `begin` up to, but without, `end` in row `y`, and what they become.
struct Span {
  std::int32_t y = 0;
  std::int32_t begin = 0;
  std::int32_t end = 0;
  TerrainId terrain{};

  friend bool operator==(Span, Span) = default;
};

// What any edit of terrain comes down to. Spans are in reading order, and neither empty nor overlapping.
using Footprint = std::vector<Span>;

std::int64_t corner_count_of(const Footprint& footprint);

// Calls `visit` once for each chunk that holds a corner of the footprint, with its share as runs.
// A corner on a border goes to every chunk that holds it.
void for_each_chunk(const Footprint& footprint, const std::function<void(ChunkPosition, Runs)>& visit);

// The same for overrides, given in reading order, with cells that count from the map's origin.
void for_each_chunk(std::span<const Override> tiles, const std::function<void(ChunkPosition, Runs)>& visit);

// Appends a run of the area's corners, which are counted row by row.
void add_run(Footprint& footprint, CornerRect area, std::int32_t first, std::int32_t count,
             TerrainId terrain);

// The corners that well-formed runs write to a chunk.
Footprint footprint_of(ChunkPosition position, Runs runs);

// Removes the corners in `hole`. True if there were any.
bool cut_out(Footprint& footprint, CornerRect hole);

// Joins the span to the last one if it goes on from there.
void append(Footprint& footprint, const Span& span);

bool covers(const Footprint& footprint, Corner corner);

// The corners next to the footprint, diagonally too, in reading order. It costs only the border.
std::vector<Corner> corners_beside(const Footprint& footprint);

}  // namespace cotile
