#include "server/history/queries/tally.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "common/edits/edits.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

// Spans of one grid may overlap, as neighbouring chunks share a border.
std::int64_t count_of(Footprint spans) {
  std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.y, span.begin); });
  std::int64_t count = 0;
  std::optional<Span> counted;
  for (Span span : spans) {
    if (counted && counted->y == span.y) span.begin = std::max(span.begin, counted->end);
    if (span.begin >= span.end) continue;
    count += span.end - span.begin;
    counted = span;
  }
  return count;
}

std::string_view verb_for(const Object* before, const Object* after) {
  if (after == nullptr) return "Removed";
  if (before == nullptr) return "Placed";
  const auto differs_only_in = [&](auto... fields) {
    Object same = *after;
    ((same.*fields = before->*fields), ...);
    return same == *before && *after != *before;
  };
  if (differs_only_in(&Object::x, &Object::y)) return "Moved";
  if (differs_only_in(&Object::name)) return "Renamed";
  if (differs_only_in(&Object::rotation)) return "Turned";
  if (differs_only_in(&Object::flip_x, &Object::flip_y)) return "Flipped";
  return differs_only_in(&Object::x, &Object::y, &Object::width, &Object::height) ? "Resized" : "Changed";
}

class Counter {
 public:
  Counter(const HistoryReader& history, const std::set<GestureId>& gestures, Revision through,
          const Outline& outline)
      : history_(history), gestures_(gestures), through_(through), outline_(outline) {}

  void operator()(OutlineEntity entity) {
    for_each_write(entity, [&](const LogEntry& entry) {
      tallies_[entry.gesture].outline_change.MergeFrom(parse_record<stored::OutlineRecord>(entry.payload));
    });
  }

  void operator()(ChunkEntity entity) {
    std::map<GestureId, Chunk> covered;
    std::set<std::pair<GestureId, Cell>> stamped;
    for_each_write(entity, [&](const LogEntry& entry) {
      covered.try_emplace(entry.gesture, skipped_corner).first->second.write(entry.payload);
      read_runs(
          entry.payload, [](auto...) {}, [&](Override tile) { stamped.emplace(entry.gesture, tile.cell); });
    });
    for (const auto& [gesture, cell] : stamped) ++tallies_[gesture].tiles;
    for (const auto& [gesture, chunk] : covered) {
      const Footprint spans = footprint_of(entity.position, chunk.encode());
      Footprint& all = spans_[{gesture, entity.layer}];
      all.insert(all.end(), spans.begin(), spans.end());
    }
  }

  void operator()(ObjectId id) {
    Contents contents;
    std::map<GestureId, std::shared_ptr<const Object>> before_gesture;
    history_.for_each_write(id, [&](const LogEntry& entry) {
      const std::shared_ptr<const Object> before = contents.map().scenery.find(id);
      contents.write(id, entry);
      const std::shared_ptr<const Object> after = contents.map().scenery.find(id);
      if (!gestures_.contains(entry.gesture)) return;
      const Object* first = before_gesture.try_emplace(entry.gesture, before).first->second.get();
      const Object* known = after ? after.get() : before.get();
      tallies_[entry.gesture].objects[id] = {known != nullptr ? label_of(*known, outline_) : "an object",
                                             verb_for(first, after.get())};
    });
  }

  std::map<GestureId, Tally> finish() && {
    for (auto& [key, spans] : spans_) {
      Tally& tally = tallies_[key.first];
      (is_cell_grid(key.second) ? tally.cells : tally.corners) += count_of(std::move(spans));
    }
    return std::move(tallies_);
  }

 private:
  void for_each_write(const Entity& entity, const HistoryReader::Visit& visit) const {
    history_.for_each_write_by(gestures_, entity, visit, through_);
  }

  const HistoryReader& history_;
  const std::set<GestureId>& gestures_;
  Revision through_;
  const Outline& outline_;
  std::map<GestureId, Tally> tallies_;
  std::map<std::pair<GestureId, LayerId>, Footprint> spans_;
};

}  // namespace

std::map<GestureId, Tally> tally(const HistoryReader& history, const std::set<GestureId>& gestures,
                                 Revision through, const Outline& outline) {
  Counter counter(history, gestures, through, outline);
  for (const Entity& entity : history.reach(gestures)) std::visit(counter, entity);
  return std::move(counter).finish();
}

}  // namespace cotile
