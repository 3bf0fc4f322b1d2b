#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>

#include "common/edits/entities/entity.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/map.hpp"

namespace cotile {

// The corners and objects whose newest live write was made by hand, which a bot's run may ask to spare. It
// has a bit for each corner, but only in chunks that people have painted. A stamped tile sets the bits of its
// cell's four corners in its own chunk only, so a query on a chunk's border checks every chunk that shares
// it.
class ManualEditMask {
 public:
  // One for each corner of a chunk, row by row.
  using Bits = std::array<std::uint64_t, (chunk_corners * chunk_corners / 64) + 1>;

  // Counts everything on the map as made by hand, except unpainted ground.
  static ManualEditMask all_of(const Map& map);

  // Records a write. `written` is the chunk after it.
  void note(ChunkEntity where, Runs runs, bool by_hand, const Chunk& written);
  // Counts all that the runs write as made by hand, but for the base terrain.
  void add_content(ChunkEntity where, Runs runs, TerrainId base);
  void note(ObjectId id, bool by_hand);
  void take(ChunkEntity where, const ManualEditMask& from);

  [[nodiscard]] bool includes(ObjectId id) const { return objects_.contains(id); }
  // Whether a corner of these cells, or the cell terrain on one, was made by hand.
  [[nodiscard]] bool touches(LayerId layer, CellRect cells) const;
  // Whether the object would lie on a corner or an object that was made by hand, on any layer.
  [[nodiscard]] bool lies_under(const Object& object, const Map& map) const;
  // A write of the chunk's corners that were painted by hand, and of no others. Empty if there are none.
  [[nodiscard]] std::string runs_of(ChunkEntity where, Runs chunk) const;
  // Whether every corner of the chunk was painted by hand.
  [[nodiscard]] bool covers(ChunkEntity where) const;

  // The footprint without the corners that were painted by hand. On a cell grid, also without the cells that
  // have one.
  [[nodiscard]] Footprint spare(LayerId layer, const Footprint& footprint) const;

 private:
  [[nodiscard]] bool touches_grid(LayerId layer, CellRect cells) const;
  // A bit for each of 64 cells of a row: whether any of their corners was made by hand.
  [[nodiscard]] std::uint64_t cells_from(LayerId layer, Corner first) const;
  // A bit for each of 64 corners of a row, from the left edge of a chunk on.
  [[nodiscard]] std::uint64_t row_from(LayerId layer, Corner first) const;

  std::unordered_map<ChunkEntity, Bits> chunks_;
  std::set<ObjectId> objects_;
};

}  // namespace cotile
