#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>

#include "cotile/history/subject.hpp"
#include "cotile/map/footprint.hpp"

namespace cotile {

// The corners and objects whose newest live write was made by hand, which a bot's run may ask to spare.
// It is a bit a corner, and only in chunks that people have painted.
class Handwork {
 public:
  // One for each corner of a chunk, row by row.
  using Bits = std::array<std::uint64_t, (chunk_corners * chunk_corners / 64) + 1>;

  void note(ChunkSubject chunk, Runs runs, bool by_hand);
  void note(ObjectId id, bool by_hand);
  void take(const Subject& subject, const Handwork& from);

  [[nodiscard]] bool includes(ObjectId id) const { return objects_.contains(id); }
  [[nodiscard]] bool touches(LayerId layer, Cell cell) const;
  // A write of the chunk's corners that were painted by hand, and of no others. Empty if there are none.
  [[nodiscard]] std::string runs_of(ChunkSubject where, Runs chunk) const;
  [[nodiscard]] bool covers(ChunkSubject where) const;

  [[nodiscard]] Footprint spare(LayerId layer, const Footprint& footprint) const;

 private:
  std::unordered_map<ChunkSubject, Bits> chunks_;
  std::set<ObjectId> objects_;
};

}  // namespace cotile
