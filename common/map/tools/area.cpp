#include "common/map/tools/area.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/map/grid/chunk_rows.hpp"

namespace cotile {
namespace {

// Row by row. It reads only the chunks that hold the cells, as a replica may have no others.
std::vector<TerrainId> corners_in(const TileLayer& layer, CellRect cells) {
  const CornerRect all = corners_of(cells);
  std::vector<TerrainId> terrains(static_cast<std::size_t>(all.area()));
  for_each_point(chunks_touching(cells), [&](ChunkPosition position) {
    const ChunkRows rows(layer.chunk(position));
    const CornerRect part = intersection(all, corners_of(cells_of(position)));
    for (Corner first{part.x, part.y}; first.y < part.bottom(); ++first.y) {
      const Corner inside = within(position, first);
      const std::ptrdiff_t index = (std::ptrdiff_t{first.y - all.y} * all.width) + (first.x - all.x);
      std::copy_n(rows[inside.y].begin() + inside.x, part.width, terrains.begin() + index);
    }
  });
  return terrains;
}

bool read_area_corners(ByteReader& reader, CornerRect to, bool skip_empty, Footprint& corners) {
  const auto total = static_cast<std::uint64_t>(to.area());
  for (std::uint64_t first = 0; first < total;) {
    const std::uint64_t count = reader.varint();
    const TerrainId terrain{reader.byte()};
    if (reader.failed() || count == 0 || count > total - first) return false;
    const bool skipped = terrain == skipped_corner || (skip_empty && terrain == no_terrain);
    if (!skipped) {
      add_run(corners, to, static_cast<std::int32_t>(first), static_cast<std::int32_t>(count), terrain);
    }
    first += count;
  }
  return true;
}

bool read_area_tiles(ByteReader& reader, CellRect to, std::vector<Override>& tiles) {
  if (!reader.done() && reader.byte() != 0) return false;
  for (std::uint64_t lowest = 0; !reader.done();) {
    const std::uint64_t index = reader.varint();
    const auto tile = static_cast<Tile>(reader.varint());
    if (reader.failed() || index < lowest || index >= static_cast<std::uint64_t>(to.area())) return false;
    const auto cell = static_cast<std::int32_t>(index);
    tiles.push_back({{to.x + (cell % to.width), to.y + (cell / to.width)}, tile});
    lowest = index + 1;
  }
  return true;
}

}  // namespace

std::string encode_area(const TileLayer& layer, CellRect cells) {
  std::string bytes;
  put_runs(bytes, corners_in(layer, cells));
  std::vector<Override> tiles = overrides_in(layer, cells);
  for (Override& next : tiles) next.cell = {next.cell.x - cells.x, next.cell.y - cells.y};
  put_overrides(bytes, tiles, cells.width);
  return bytes;
}

std::optional<TileEdit> decode_area(std::string_view bytes, CellRect to, bool skip_empty, LayerId grid) {
  ByteReader reader(bytes);
  TileEdit edit;
  if (!read_area_corners(reader, corners_of(to), skip_empty, edit.corners)) return std::nullopt;
  if (!read_area_tiles(reader, to, edit.tiles)) return std::nullopt;
  clip(edit, to, grid);
  return edit;
}

}  // namespace cotile
