#include <algorithm>

#include "common/edits/kinds/resolvers.hpp"
#include "common/map/core/limits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/interpret.hpp"

namespace cotile {
namespace {

CellRect cells_of(const v1::Stamp& stamp) {
  const int width = std::max(stamp.width(), 1);
  if (stamp.width() < 0 || stamp.tiles().empty() || stamp.tiles_size() % width != 0) {
    throw Refused(v1::Refusal::INVALID,
                  "The stamp's {} tiles do not make whole rows of width {}. Pad the last row.",
                  stamp.tiles_size(), stamp.width());
  }
  if (stamp.tiles_size() > stamp_cells_max) {
    throw Refused(v1::Refusal::TOO_LARGE, "The stamp has {} tiles, and may have {}. Send it in parts.",
                  stamp.tiles_size(), stamp_cells_max);
  }
  return checked_cells(
      "stamp", to_message(CellRect{stamp.cell().x(), stamp.cell().y(), width, stamp.tiles_size() / width}));
}

}  // namespace

void check_tile(const Outline& outline, Tile tile) {
  if (tileset_of(outline.tilesets, tile) != nullptr) return;
  throw Refused(v1::Refusal::NOT_FOUND,
                "The map has no tile {}. `cotile info` shows the numbers of its tilesets.", number_of(tile))
      .or_plainly("That tile is no longer in the map's tilesets. Choose another.");
}

TileWrite resolve_stamp(const Map& map, const v1::Edit& edit) {
  const v1::Stamp& stamp = edit.stamp();
  TileWrite write{.layer = layer_named(map.outline, stamp.layer(), LayerKind::tiles).id};
  const CellRect cells = cells_of(stamp);
  for (const std::uint32_t number : stamp.tiles()) {
    const Tile tile{number};
    if (tile != skipped_tile && tile != no_tile && tile != derived_tile) check_tile(map.outline, tile);
  }
  write.edit.tiles = overrides_of(stamp, map.outline.bounds);
  if (write.edit.empty()) {
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "The stamp at {},{} sets no cell of the map. Move it inside.",
                  cells.x, cells.y);
  }
  return write;
}

}  // namespace cotile
