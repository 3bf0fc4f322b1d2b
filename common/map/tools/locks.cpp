#include "common/map/tools/locks.hpp"

#include <algorithm>

#include "common/map/core/limits.hpp"
#include "common/map/grid/cell_grid.hpp"
#include "common/map/projection.hpp"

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

// `cut` takes the cells out, and says whether there were any.
const Lock* trim(const Outline& outline, MemberId member, LayerId layer, auto cut) {
  const Lock* first = nullptr;
  for (const Lock& lock : outline.locks) {
    const bool in_the_way = binds(lock, member, layer) && cut(cells_of(lock));
    if (in_the_way && first == nullptr) first = &lock;
  }
  return first;
}

}  // namespace

CellRect cells_of(const Lock& lock) {
  return lock.cells.value_or(
      CellRect{-coordinate_max, -coordinate_max, 2 * coordinate_max, 2 * coordinate_max});
}

bool binds(const Lock& lock, MemberId member, LayerId layer) {
  return lock.owner != member && (!lock.layer || lock.layer == owner_of(layer));
}

const Lock* trim_to_locks(Footprint& footprint, const Outline& outline, MemberId member, LayerId layer) {
  return trim(outline, member, layer,
              [&](CellRect locked) { return cut_out(footprint, points_seen_from(layer, locked)); });
}

const Lock* trim_to_locks(std::vector<Override>& tiles, const Outline& outline, MemberId member,
                          LayerId layer) {
  return trim(outline, member, layer, [&](CellRect locked) {
    return std::erase_if(tiles, [&](Override next) { return locked.contains(next.cell); }) > 0;
  });
}

const Lock* trim_to_locks(TileEdit& edit, const Outline& outline, MemberId member, LayerId layer) {
  const Lock* on_corners = trim_to_locks(edit.corners, outline, member, layer);
  const Lock* on_tiles = trim_to_locks(edit.tiles, outline, member, layer);
  return on_corners != nullptr ? on_corners : on_tiles;
}

const Lock* lock_on(const Object& object, const Outline& outline, MemberId member) {
  const CellRect cells = cells_touching(object, outline);
  return trim(outline, member, object.layer, [&](CellRect locked) { return overlaps(locked, cells); });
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
