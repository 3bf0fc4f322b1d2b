#include "server/history/queries/reports.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <ranges>
#include <utility>

#include "common/edits/entities/stored.hpp"
#include "common/map/grid/runs.hpp"
#include "common/map/projection.hpp"
#include "common/wire/refused.hpp"
#include "server/history/queries/summaries.hpp"

namespace cotile {
namespace {

constexpr std::size_t blamed_objects_max = 256;  // For each layer, counted from the top.

v1::Blame::Entry entry_for(const HistoryReader& history, LayerId layer, GestureId id) {
  v1::Blame::Entry entry;
  entry.set_layer(raw(layer));
  if (const auto gesture = history.gesture(id)) *entry.mutable_gesture() = history.with_author_name(*gesture);
  return entry;
}

// A stamp on the cell whose top left corner this is counts as well.
v1::Blame::Entry blame_corner(const HistoryReader& history, LayerId layer, Corner corner) {
  const ChunkPosition position{floor_divide(corner.x, chunk_cells), floor_divide(corner.y, chunk_cells)};
  const Corner within{corner.x - cells_of(position).x, corner.y - cells_of(position).y};
  GestureId newest = no_gesture;
  const std::int32_t number = (within.y * chunk_corners) + within.x;
  Revision newest_revision = 0;
  for (const LayerId grid : {layer, cell_grid_of(layer)}) {
    history.for_each_live_write(ChunkEntity{grid, position}, [&](const LogEntry& entry) {
      bool writes_it = false;
      const auto on_corners = [&](std::int32_t first, std::int32_t count, TerrainId) {
        writes_it = writes_it || (first <= number && number < first + count);
      };
      const auto on_tile = [&](Override stamped) {
        writes_it = writes_it || (grid == layer && stamped.cell == Cell{within.x, within.y});
      };
      read_runs(entry.payload, on_corners, on_tile);
      if (!writes_it || entry.revision < newest_revision) return;
      newest = entry.gesture;
      newest_revision = entry.revision;
    });
  }
  return entry_for(history, layer, newest);
}

std::optional<v1::Blame::Entry> blame_object(const HistoryReader& history, ObjectId id) {
  std::optional<LayerId> layer;
  GestureId newest = no_gesture;
  bool is_removed = false;
  history.for_each_live_write(id, [&](const LogEntry& entry) {
    const auto write = parse_record<stored::ObjectWrite>(entry.payload);
    if (write.has_place()) layer = LayerId{write.place().layer()};
    newest = entry.gesture;
    is_removed = write.has_remove() || (is_removed && !write.has_place());
  });
  if (!layer) return std::nullopt;
  v1::Blame::Entry entry = entry_for(history, *layer, newest);
  entry.set_object(raw(id));
  entry.set_removed(is_removed);
  return entry;
}

std::vector<Object> topmost_on(LayerId layer, std::vector<Object> objects) {
  std::erase_if(objects, [&](const Object& object) { return object.layer != layer; });
  std::ranges::sort(objects, std::greater(),
                    [](const Object& object) { return std::pair{object.y + object.height, object.id}; });
  if (objects.size() > blamed_objects_max) objects.resize(blamed_objects_max);
  return objects;
}

void add_removed_objects(v1::Blame& answer, const HistoryReader& history, Corner corner) {
  constexpr std::size_t removed_max = 16;
  const std::vector<ObjectId> ids = history.objects_removed_from({corner.x - 1, corner.y - 1, 2, 2});
  for (const ObjectId id : ids | std::views::take(removed_max)) {
    std::optional<v1::Blame::Entry> entry = blame_object(history, id);
    if (entry && entry->removed()) *answer.add_entries() = *std::move(entry);
  }
}

v1::Blame with_summaries(v1::Blame answer, const HistoryReader& history) {
  std::vector<v1::Gesture*> gestures;
  for (v1::Blame::Entry& entry : *answer.mutable_entries()) {
    if (entry.has_gesture()) gestures.push_back(entry.mutable_gesture());
  }
  add_summaries(history, gestures);
  return answer;
}

}  // namespace

v1::Timeline timeline(const HistoryReader& history, const GestureFilter& filter, std::size_t count_max) {
  std::vector<v1::Gesture> gestures = history.newest(filter, count_max + 1);
  v1::Timeline page;
  page.set_more(gestures.size() > count_max);
  page.set_folded_through(history.folded_through());
  if (page.more()) gestures.pop_back();
  for (v1::Gesture& gesture : gestures) *page.add_gestures() = history.with_author_name(std::move(gesture));
  const std::vector<v1::Gesture*> listed(page.mutable_gestures()->pointer_begin(),
                                         page.mutable_gestures()->pointer_end());
  add_summaries(history, listed);
  return page;
}

v1::Blame blame(const HistoryReader& history, Corner corner) {
  const Outline outline = history.outline().map().outline;
  const CellRect bounds = outline.bounds;
  if (!corners_of(bounds).contains(corner)) {
    throw Refused(v1::Refusal::OUT_OF_BOUNDS,
                  "{},{} is outside the map. Choose a corner from {},{} to {},{}.", corner.x, corner.y,
                  bounds.x, bounds.y, bounds.right(), bounds.bottom());
  }
  const PixelRect cell = pixels_of({corner.x, corner.y, 1, 1}, outline);
  const std::vector<Object> objects =
      history.objects_where([&](const Object& object) { return overlaps(extent_of(object), cell); });

  v1::Blame answer;
  for (const Layer& layer : std::views::reverse(outline.layers)) {
    if (layer.kind == LayerKind::tiles) *answer.add_entries() = blame_corner(history, layer.id, corner);
    for (const Object& object : topmost_on(layer.id, objects)) {
      *answer.add_entries() = blame_object(history, object.id).value();
    }
  }
  add_removed_objects(answer, history, corner);
  return with_summaries(std::move(answer), history);
}

v1::Blame blame(const HistoryReader& history, ObjectId object) {
  std::optional<v1::Blame::Entry> entry = blame_object(history, object);
  if (!entry)
    throw Refused(v1::Refusal::NOT_FOUND, "The map has no object {}. Check the id.", raw(object))
        .or_plainly("That object is gone. Someone may have removed it or its layer.");
  v1::Blame answer;
  *answer.add_entries() = *std::move(entry);
  return with_summaries(std::move(answer), history);
}

}  // namespace cotile
