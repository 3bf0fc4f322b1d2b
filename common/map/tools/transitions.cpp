#include "common/map/tools/transitions.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace cotile {
namespace {

// Which of a set's terrains have tiles together.
class Joins {
 public:
  Joins(const CornerSet& set, const Outline& outline) {
    const auto is_drawn_by_set = [&](TerrainId id) {
      const Terrain* terrain = outline.find(id);
      return terrain != nullptr && terrain->sheet.tiles.empty();
    };
    std::set<std::pair<TerrainId, TerrainId>> pairs;
    for (const CornerSet::Choice& choice : set.choices) {
      const TerrainId low = std::ranges::min(choice.corners);
      const TerrainId high = std::ranges::max(choice.corners);
      const auto is_either = [&](TerrainId id) { return id == low || id == high; };
      if (low != high && choice.weight > 0 && std::ranges::all_of(choice.corners, is_either))
        pairs.emplace(low, high);
    }
    for (const auto& [low, high] : pairs) {
      if (!is_drawn_by_set(low) || !is_drawn_by_set(high)) continue;
      neighbours_[low].push_back(high);
      neighbours_[high].push_back(low);
    }
  }

  // The first terrain on the shortest way from one to the other. It is `to` if they join, or if there is no
  // way.
  TerrainId step(TerrainId from, TerrainId to) {
    const auto [known, is_new] = steps_.try_emplace(to);
    std::map<TerrainId, TerrainId>& steps = known->second;
    if (is_new) {
      steps[to] = to;
      for (std::deque<TerrainId> next{to}; !next.empty(); next.pop_front()) {
        for (const TerrainId other : neighbours_[next.front()]) {
          if (steps.emplace(other, next.front()).second) next.push_back(other);
        }
      }
    }
    return steps.contains(from) ? steps.at(from) : to;
  }

 private:
  std::map<TerrainId, std::vector<TerrainId>> neighbours_;
  std::map<TerrainId, std::map<TerrainId, TerrainId>> steps_;  // By destination, then by start.
};

}  // namespace

const CornerSet* set_with_transitions(TerrainId terrain, const Outline& outline) {
  const auto set = std::ranges::find_if(outline.corner_sets, [&](const CornerSet& other) {
    return std::ranges::count(other.terrains, terrain) > 0;
  });
  return set == outline.corner_sets.end() || set->terrains.size() < 3 ? nullptr : &*set;
}

void add_transitions(Footprint& stroke, const TileLayer& layer, const Outline& outline) {
  if (stroke.empty()) return;
  const TerrainId painted = stroke.front().terrain;
  const CornerSet* set = set_with_transitions(painted, outline);
  if (set == nullptr) return;

  Joins joins(*set, outline);
  std::map<Corner, TerrainId> added;
  std::deque<std::pair<Corner, TerrainId>> next;  // Each corner, with the terrain that now lies beside it.
  for (const Corner corner : corners_beside(stroke)) next.emplace_back(corner, painted);
  for (; !next.empty(); next.pop_front()) {
    const Corner corner = next.front().first;
    if (!corners_of(outline.bounds).contains(corner) || added.contains(corner) || covers(stroke, corner))
      continue;
    const TerrainId present = layer.at(corner);
    const TerrainId between = joins.step(next.front().second, present);
    if (between == present) continue;
    added[corner] = between;
    for (const Cell step : neighbour_steps)
      next.emplace_back(Corner{corner.x + step.x, corner.y + step.y}, between);
  }
  for (const auto& [corner, terrain] : added) stroke.push_back({corner.y, corner.x, corner.x + 1, terrain});
  std::ranges::sort(stroke, {}, [](const Span& span) { return std::pair(span.y, span.begin); });
}

}  // namespace cotile
