#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"
#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

// Runs encode a chunk's 65 x 65 corners row by row, each as a varint count and a terrain byte. They are the
// one encoding of corners: on the wire, on disk and in history. As a write, they may skip corners and stop
// early. Overrides may follow: a zero byte, then for each the varints y * 64 + x and its tile.
using Runs = std::string_view;
inline constexpr TerrainId skipped_corner{255};
// A write drops the override of each cell with a corner that it covers. One that starts with this mark, which
// is too large for a count, drops only those of the cells whose four corners it covers.
inline constexpr Runs keep_border_mark = "\xFF\x7F";

// What a cell shows in place of the tile that its corners give. Painting one of those corners drops it.
struct Override {
  Cell cell;
  Tile tile = no_tile;

  friend bool operator==(Override, Override) = default;
};

void put_run(auto& out, std::size_t count, TerrainId terrain) {
  put_varint(out, count);
  out.push_back(static_cast<char>(terrain));
}

// How often the first terrain repeats. There must be one.
std::size_t run_length(std::span<const TerrainId> terrains);

// Each run is as long as it can be.
void put_runs(std::string& out, std::span<const TerrainId> terrains);

// After all the runs of corners. The cells count from the chunk's top left, and are in reading order.
void put_overrides(auto& out, std::span<const Override> overrides, std::int32_t width = chunk_cells) {
  if (!overrides.empty()) out.push_back(0);
  for (const auto& [cell, tile] : overrides) {
    const std::int32_t index = (cell.y * width) + cell.x;
    put_varint(out, static_cast<std::uint64_t>(index));
    put_varint(out, raw(tile));
  }
}

// Calls on_run(first corner, count, terrain) for each run that is not skipped, with corners counted row by
// row, and then on_override(Override) for each override. False if the bytes are malformed.
template <typename OnRun, typename OnOverride>
bool read_runs(Runs runs, OnRun on_run, OnOverride on_override) {
  constexpr std::uint64_t corner_count = std::uint64_t{chunk_corners} * chunk_corners;
  if (runs.starts_with(keep_border_mark)) runs.remove_prefix(keep_border_mark.size());
  ByteReader reader(runs);
  for (std::uint64_t first = 0; !reader.done();) {
    const std::uint64_t count = reader.varint();
    if (count == 0 && !reader.done()) break;
    const TerrainId terrain{reader.byte()};
    if (reader.failed() || count > corner_count - first) return false;
    if (terrain != skipped_corner)
      on_run(static_cast<std::int32_t>(first), static_cast<std::int32_t>(count), terrain);
    first += count;
  }
  while (!reader.done()) {
    const std::uint64_t index = reader.varint();
    const auto tile = static_cast<Tile>(reader.varint());
    if (reader.failed() || index >= std::uint64_t{chunk_cells} * chunk_cells) return false;
    const auto cell = static_cast<std::int32_t>(index);
    on_override(Override{{cell % chunk_cells, cell / chunk_cells}, tile});
  }
  return true;
}

}  // namespace cotile
