#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/map/grid/chunk_rows.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

bool is_same_part(const auto& now, const auto& then) {
  return now == then;
}

// A tileset never forgets its former numbers.
bool is_same_part(const Tileset& now, const Tileset& then) {
  Tileset compared = now;
  compared.former = then.former;
  return compared == then;
}

// Adds the entries of one kind that are missing or differ. If their order differs, it adds them all.
template <typename Part>
void add_differing(OutlineEntries& change, const Outline& now, std::vector<Part> parts_now,
                   const OutlineEntries& entries_now, const Outline& version, const std::vector<Part>& parts,
                   const OutlineEntries& entries) {
  std::erase_if(parts_now, [&](const Part& part) { return version.find(part.id) == nullptr; });
  const bool same_order = std::ranges::equal(parts_now, parts, {}, &Part::id, &Part::id);
  for (const Part& part : parts) {
    if (same_order && is_same_part(*now.find(part.id), part)) continue;
    const OutlineEntry* present = entry_with_id(entries_now, raw(part.id));
    OutlineEntry& entry = *change.Add();
    entry = *entry_with_id(entries, raw(part.id));
    if (same_order) entry.clear_order();
    if (present != nullptr && present->has_style() && !entry.has_style())
      *entry.mutable_style() = to_message(LayerStyle{});
    overwrite_data(entry, present);
  }
}

stored::OutlineRecord outline_difference(const Contents& contents, const Outline& version) {
  const Outline& now = contents.map().outline;
  const stored::OutlineRecord& present = contents.outline_record();
  const stored::OutlineRecord record = record_of(version);
  stored::OutlineRecord change;
  if (now.bounds != version.bounds) *change.mutable_bounds() = record.bounds();
  if (now.data != version.data) put_data_change(difference(now.data, version.data), *change.mutable_data());
  add_differing(*change.mutable_layers(), now, now.layers, present.layers(), version, version.layers,
                record.layers());
  const auto add_art = [&](ArtKind kind, auto parts) {
    OutlineEntries& entries = entries_of(change, kind);
    add_differing(entries, now, now.*parts, entries_of(present, kind), version, version.*parts,
                  entries_of(record, kind));
    if (now.project == 0) return;
    // Restoring one map must not change the art of the others.
    const auto is_shared = [&](const OutlineEntry& entry) {
      return is_created(entries_of(present, kind), entry.id());
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_shared), entries.end());
  };
  add_art(stored::LibraryEntry::TERRAIN, &Outline::terrains);
  add_art(stored::LibraryEntry::SPRITE, &Outline::sprites);
  add_art(stored::LibraryEntry::TILESET, &Outline::tilesets);
  add_art(stored::LibraryEntry::TYPE, &Outline::types);
  add_art(stored::LibraryEntry::PREFAB, &Outline::prefabs);
  for (const Layer& layer : now.layers) {
    if (version.find(layer.id) != nullptr) continue;
    OutlineEntry& removal = *change.add_layers();
    removal.set_id(raw(layer.id));
    removal.set_exists(false);
  }
  return change;
}

// A write of the chunk's corners in `area` that differ from `wanted(corner)`, which count from its top left.
struct Difference {
  Difference(const Chunk& chunk, CornerRect area, const auto& wanted) {
    std::array<TerrainId, std::size_t{chunk_corners} * chunk_corners> terrains;
    terrains.fill(skipped_corner);
    const ChunkRows rows(chunk);
    bool differs = false;
    for_each_point(area, [&](Corner corner) {
      const TerrainId terrain = wanted(corner);
      const auto x = static_cast<std::size_t>(corner.x);
      if (rows[corner.y][x] == terrain) return;
      terrains[(static_cast<std::size_t>(corner.y) * chunk_corners) + x] = terrain;
      differs = true;
      if (corner.x < chunk_cells && corner.y < chunk_cells) ++own_corners;
    });
    if (differs) put_runs(runs, terrains);
  }

  std::string runs;
  std::int64_t own_corners = 0;  // The far border is counted by the neighbour.
};

// Copies what lies inside other members' locks from the current map, so that restoring leaves it alone.
void keep_locked(Chunk& wanted, ChunkEntity where, const Map& now, MemberId member) {
  const Chunk& chunk = now.tiles.at(where.layer).chunk(where.position);
  const CellRect cells = cells_of(where.position);
  for (const Lock& lock : now.outline.locks) {
    if (!binds(lock, member, where.layer)) continue;
    for_each_point(intersection(points_seen_from(where.layer, cells_of(lock)), corners_of(cells)),
                   [&](Corner locked) {
                     const Corner corner = within(where.position, locked);
                     wanted.set(corner, chunk.at(corner));
                   });
    for_each_point(intersection(cells_of(lock), cells), [&](Cell locked) {
      const Cell cell = within(where.position, locked);
      wanted.set(cell, chunk.tile_at(cell));
    });
  }
}

void restore_chunk(Resolution& resolution, ChunkEntity where, const Chunk& now, const Chunk& version) {
  if (now == version) return;
  const ChunkRows rows_then(version);
  auto [runs, corners] = Difference(now, {0, 0, chunk_corners, chunk_corners}, [&](Corner corner) {
    return rows_then[corner.y][static_cast<std::size_t>(corner.x)];
  });
  resolution.corners += corners;

  Chunk repainted = now;
  repainted.write(runs);
  std::vector<Override> overrides;
  if (repainted.overrides() != version.overrides()) {
    for_each_point(CellRect{0, 0, chunk_cells, chunk_cells}, [&](Cell cell) {
      if (repainted.tile_at(cell) != version.tile_at(cell))
        overrides.push_back({cell, version.tile_at(cell)});
    });
  }
  put_overrides(runs, overrides);
  resolution.writes.push_back({where, std::move(runs)});
}

// Neighbours must agree on their common corners, also where only one of them is restored in this part.
void restore_borders(Resolution& resolution, ChunkEntity where, const TileLayer& now, const Chunk& version,
                     std::span<const Entity> part) {
  const CellRect restored = cells_of(where.position);
  for_each_point(ChunkRect{where.position.x - 1, where.position.y - 1, 3, 3}, [&](ChunkPosition position) {
    const ChunkEntity neighbour{where.layer, position};
    if (std::binary_search(part.begin(), part.end(), Entity{neighbour})) return;
    const CellRect cells = cells_of(position);
    const CornerRect common = intersection(corners_of(cells), corners_of(restored));
    const CornerRect border{common.x - cells.x, common.y - cells.y, common.width, common.height};
    Difference differing(now.chunk(position), border, [&](Corner corner) {
      return version.at(Corner{cells.x + corner.x - restored.x, cells.y + corner.y - restored.y});
    });
    if (!differing.runs.empty()) resolution.writes.push_back({neighbour, std::move(differing.runs)});
  });
}

// Sets only the fields that differ, so that whoever wrote the others can still undo that.
v1::ChangeObject object_difference(const Object& now, const Object& wanted) {
  v1::ChangeObject change;
  if (now.x != wanted.x) change.set_x(wanted.x);
  if (now.y != wanted.y) change.set_y(wanted.y);
  if (now.width != wanted.width) change.set_width(wanted.width);
  if (now.height != wanted.height) change.set_height(wanted.height);
  if (now.rotation != wanted.rotation) change.set_rotation(wanted.rotation);
  if (now.flip_x != wanted.flip_x) change.set_flip_x(wanted.flip_x);
  if (now.flip_y != wanted.flip_y) change.set_flip_y(wanted.flip_y);
  if (now.name != wanted.name) change.set_name(wanted.name);
  if (now.points != wanted.points) put_points(wanted.points, *change.mutable_points());
  if (now.text != wanted.text && !wanted.text.empty())
    *change.mutable_text() = to_message(wanted.text.front());
  if (now.z != wanted.z) change.set_z(wanted.z);
  if (now.hidden != wanted.hidden) change.set_hidden(wanted.hidden);
  put_data_change(difference(now.data(), wanted.data()), change);
  return change;
}

void restore_object(Resolution& resolution, ObjectId id, const Map& now, const Map& version) {
  const std::shared_ptr<const Object> before = now.scenery.find(id);
  const std::shared_ptr<const Object> after = version.scenery.find(id);
  if (before == after || (before && after && *before == *after)) return;
  // What lies on a layer that the version does not show stays there, for when that layer comes back.
  if (version.outline.find((after ? after : before)->layer) == nullptr) return;

  stored::ObjectWrite write;
  if (!after) {
    write.mutable_remove()->set_id(raw(id));
  } else if (before && changed(*before, from_message(object_difference(*before, *after))) == *after) {
    *write.mutable_change() = object_difference(*before, *after);
  } else {
    *write.mutable_place() = to_message(*after);
  }
  resolution.writes.push_back({id, object_payload(std::move(write), before.get(), after.get(), now.outline)});
}

void restore_outline(Resolution& resolution, const Contents& contents, const Outline& version,
                     MemberId member) {
  const stored::OutlineRecord change = outline_difference(contents, version);
  if (change.ByteSizeLong() > 0) add_outline_change(resolution, change, contents, member);
}

// What lies on a layer that the version does not show stays there, for when that layer comes back.
bool is_shown_by(const Map& version, const Entity& entity, const Map& now) {
  const auto has_layer = [&](LayerId layer) { return version.outline.find(layer) != nullptr; };
  return std::visit(
      Overloaded{
          [](OutlineEntity) { return true; }, [&](ChunkEntity chunk) { return has_layer(chunk.layer); },
          [&](ObjectId id) { return version.scenery.find(id) || has_layer(now.scenery.find(id)->layer); }},
      entity);
}

}  // namespace

std::vector<Entity> entities_to_restore(const Contents& now, const Contents& version) {
  std::set<Entity> entities{OutlineEntity{}};
  const auto add_if_differing = [&](const Entity& entity) {
    if (is_shown_by(version.map(), entity, now.map()) && !now.same(entity, version)) entities.insert(entity);
  };
  now.for_each_entity(add_if_differing);
  version.for_each_entity(add_if_differing);
  return {entities.begin(), entities.end()};
}

Resolution resolve_restore(const Contents& contents, const Map& version, std::span<const Entity> entities,
                           MemberId member, bool midway) {
  const Map& now = contents.map();
  Resolution resolution;
  const auto restore_tiles = [&](ChunkEntity where) {
    const TileLayer& tiles = now.tiles.at(where.layer);
    Chunk wanted = version.tiles.at(where.layer).chunk(where.position);
    if (midway) keep_locked(wanted, where, now, member);
    restore_chunk(resolution, where, tiles.chunk(where.position), wanted);
    restore_borders(resolution, where, tiles, wanted, entities);
  };
  const auto restore_scenery = [&](ObjectId id) {
    const auto is_locked_in = [&](const Map& map) {
      const std::shared_ptr<const Object> object = map.scenery.find(id);
      return object && lock_on(*object, now.outline, member) != nullptr;
    };
    if (!midway || !(is_locked_in(now) || is_locked_in(version)))
      restore_object(resolution, id, now, version);
  };
  for (const Entity& entity : entities) {
    std::visit(
        Overloaded{[&](OutlineEntity) { restore_outline(resolution, contents, version.outline, member); },
                   restore_tiles, restore_scenery},
        entity);
  }
  check_outside_locks(resolution, now.outline, member);
  return resolution;
}

}  // namespace cotile
