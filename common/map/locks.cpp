#include "cotile/map/locks.hpp"

#include <algorithm>

#include "cotile/map/limits.hpp"

namespace cotile {
namespace {

bool hides_cells(const Lock& lock, CellRect before, CellRect after) {
  const CellRect locked = intersection(cells_of(lock), before);
  return intersection(locked, after) != locked;
}

bool harms(const Lock& lock, const Layer& before, const Layer* after) {
  if (after == nullptr) return true;
  return !lock.cells && *after != before;
}

}  // namespace

CellRect cells_of(const Lock& lock) {
  return lock.cells.value_or(
      CellRect{-coordinate_max, -coordinate_max, 2 * coordinate_max, 2 * coordinate_max});
}

bool binds(const Lock& lock, MemberId member, LayerId layer) {
  return lock.owner != member && lock.layer.value_or(layer) == layer;
}

const Lock* trim_to_locks(Footprint& footprint, const Outline& outline, MemberId member, LayerId layer) {
  const Lock* first = nullptr;
  for (const Lock& lock : outline.locks) {
    const bool in_the_way = binds(lock, member, layer) && cut_out(footprint, corners_of(cells_of(lock)));
    if (in_the_way && first == nullptr) first = &lock;
  }
  return first;
}

const Lock* lock_on(CellRect cells, const Outline& outline, MemberId member, LayerId layer) {
  for (const Lock& lock : outline.locks) {
    if (binds(lock, member, layer) && overlaps(cells_of(lock), cells)) return &lock;
  }
  return nullptr;
}

const Lock* lock_against(const Outline& before, const Outline& after, MemberId member) {
  for (const Lock& lock : before.locks) {
    const auto is_harmed = [&](const Layer& layer) {
      return binds(lock, member, layer.id) &&
             (hides_cells(lock, before.bounds, after.bounds) || harms(lock, layer, after.find(layer.id)));
    };
    if (std::ranges::any_of(before.layers, is_harmed)) return &lock;
  }
  return nullptr;
}

}  // namespace cotile
