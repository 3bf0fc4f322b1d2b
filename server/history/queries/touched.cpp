#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "common/edits/entities/stored.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/wire/convert.hpp"
#include "server/history/queries/reports.hpp"

namespace cotile {
namespace {

constexpr int chunks_max = 4'096;
constexpr std::size_t runs_bytes_max = std::size_t{1} << 20U;
constexpr std::size_t rectangles_max = 4'096;

// Gathers an answer of bounded size.
class TouchedBuilder {
 public:
  void add_gesture(const v1::Gesture& gesture) {
    answer_.set_gestures(answer_.gestures() + 1);
    answer_.set_revision(std::max({answer_.revision(), gesture.id(), gesture.state_revision()}));
  }

  void add_outline() { answer_.set_outline(true); }

  void add_corners(ChunkPosition position, const Footprint& covered) {
    const CellRect chunk = cells_of(position);
    Chunk flags(TerrainId{0});
    for (const Span& span : covered) {
      // The four cells round a corner all show it.
      extent_ = united(extent_, {span.begin - 1, span.y - 1, span.end - span.begin + 1, 2});
      if (corners_full()) continue;
      for (std::int32_t x = span.begin; x < span.end; ++x)
        flags.set({x - chunk.x, span.y - chunk.y}, TerrainId{1});
    }
    if (corners_full()) return answer_.set_abridged(true);
    v1::Touched::Corners& corners = *answer_.add_corners();
    *corners.mutable_chunk() = to_message(position);
    corners.set_covered(flags.encode());
    runs_bytes_ += corners.covered().size();
  }

  void add_object(CellRect cells) {
    extent_ = united(extent_, cells);
    if (rectangles_.contains(cells)) return;
    if (rectangles_.size() == rectangles_max) return answer_.set_abridged(true);
    rectangles_.insert(cells);
    *answer_.add_objects() = to_message(cells);
  }

  v1::Touched finish() && {
    if (!extent_.empty()) *answer_.mutable_extent() = to_message(extent_);
    return std::move(answer_);
  }

 private:
  [[nodiscard]] bool corners_full() const {
    return answer_.corners_size() == chunks_max || runs_bytes_ >= runs_bytes_max;
  }

  v1::Touched answer_;
  CellRect extent_;
  std::size_t runs_bytes_ = 0;
  std::set<CellRect> rectangles_;
};

// A tile counts as the four corners of its cell.
void cover_with_tiles(Chunk& covered, Runs runs) {
  covered.write(runs);
  const auto cover_cell = [&](Override stamped) {
    for_each_point(CornerRect{stamped.cell.x, stamped.cell.y, 2, 2},
                   [&](Corner corner) { covered.set(corner, no_terrain); });
  };
  read_runs(runs, [](auto...) {}, cover_cell);
}

}  // namespace

std::vector<v1::Gesture> live_or_all(std::vector<v1::Gesture> gestures) {
  const auto is_left_out = [](const v1::Gesture& gesture) { return gesture.state() != v1::Gesture::LIVE; };
  if (!std::ranges::all_of(gestures, is_left_out)) std::erase_if(gestures, is_left_out);
  return gestures;
}

v1::Touched touched_by(const HistoryReader& history, std::span<const v1::Gesture> gestures) {
  std::set<GestureId> ids;
  TouchedBuilder builder;
  for (const v1::Gesture& gesture : gestures) {
    ids.insert(gesture.id());
    builder.add_gesture(gesture);
  }
  std::map<ChunkPosition, std::vector<LayerId>> chunks;
  for (const Entity& entity : history.reach(ids)) {
    if (const auto* chunk = std::get_if<ChunkEntity>(&entity))
      chunks[chunk->position].push_back(chunk->layer);
    if (std::holds_alternative<OutlineEntity>(entity)) builder.add_outline();
    if (!std::holds_alternative<ObjectId>(entity)) continue;
    history.for_each_write_by(ids, entity, [&](const LogEntry& entry) {
      const auto write = parse_record<stored::ObjectWrite>(entry.payload);
      for (const v1::Rect& cells : write.touched()) builder.add_object(rect_from<CellRect>(cells));
    });
  }

  for (const auto& [position, layers] : chunks) {
    Chunk covered(skipped_corner);
    for (const LayerId layer : layers) {
      history.for_each_write_by(ids, ChunkEntity{layer, position},
                                [&](const LogEntry& entry) { cover_with_tiles(covered, entry.payload); });
    }
    builder.add_corners(position, footprint_of(position, covered.encode()));
  }
  return std::move(builder).finish();
}

}  // namespace cotile
