#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "cotile/history/outline_record.hpp"
#include "cotile/history/touch.hpp"
#include "cotile/map/chunk_rows.hpp"
#include "cotile/map/runs.hpp"
#include "cotile/proto/convert.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/outline_edits.hpp"
#include "cotile/room/resolution.hpp"

namespace cotile {
namespace {

// Adds the entries of the parts that are missing or differ, or all of them if their order does.
template <typename Part>
void add_differing(OutlineEntries& change, const Outline& now, std::vector<Part> parts_now,
                   const Outline& version, const std::vector<Part>& parts, const OutlineEntries& entries) {
  std::erase_if(parts_now, [&](const Part& part) { return version.find(part.id) == nullptr; });
  const bool same_order = std::ranges::equal(parts_now, parts, {}, &Part::id, &Part::id);
  for (const Part& part : parts) {
    if (same_order && *now.find(part.id) == part) continue;
    OutlineEntry& entry = *change.Add();
    entry = *entry_with_id(entries, raw(part.id));
    if (same_order) entry.clear_order();
  }
}

stored::OutlineRecord outline_difference(const Outline& now, const Outline& version) {
  const stored::OutlineRecord record = record_of(version);
  stored::OutlineRecord change;
  if (now.bounds != version.bounds) *change.mutable_bounds() = record.bounds();
  add_differing(*change.mutable_layers(), now, now.layers, version, version.layers, record.layers());
  add_differing(*change.mutable_terrains(), now, now.terrains, version, version.terrains, record.terrains());
  add_differing(*change.mutable_sprites(), now, now.sprites, version, version.sprites, record.sprites());
  for (const Layer& layer : now.layers) {
    if (version.find(layer.id) != nullptr) continue;
    OutlineEntry& removal = *change.add_layers();
    removal.set_id(raw(layer.id));
    removal.set_exists(false);
  }
  return change;
}

void restore_chunk(Resolution& resolution, ChunkSubject where, const Chunk& now, const Chunk& version) {
  if (now == version) return;
  const ChunkRows rows_now(now);
  const ChunkRows rows_then(version);
  Chunk differing(skipped_corner);
  for (std::int32_t y = 0; y < chunk_corners; ++y) {
    if (std::ranges::equal(rows_now[y], rows_then[y])) continue;
    for (std::int32_t x = 0; x < chunk_corners; ++x) {
      const TerrainId wanted = version.at(Corner{x, y});
      if (now.at(Corner{x, y}) == wanted) continue;
      differing.set({x, y}, wanted);
      // The far border is counted by the neighbour.
      resolution.corners += x < chunk_cells && y < chunk_cells ? 1 : 0;
    }
  }
  std::string runs = differing.encode();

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

void restore_layer(Resolution& resolution, LayerId layer, const TileLayer& now, const TileLayer& version) {
  std::set<ChunkPosition> positions;
  for (const TileLayer* tiles : {&now, &version}) {
    for (const auto& [position, chunk] : tiles->chunks()) positions.insert(position);
  }
  for (const ChunkPosition position : positions) {
    restore_chunk(resolution, {layer, position}, now.chunk(position), version.chunk(position));
  }
}

// The other attributes stay with whoever wrote them, who can still undo that.
v1::ChangeObject difference(const Object& now, const Object& wanted) {
  v1::ChangeObject change;
  if (now.x != wanted.x) change.set_x(wanted.x);
  if (now.y != wanted.y) change.set_y(wanted.y);
  if (now.width != wanted.width) change.set_width(wanted.width);
  if (now.height != wanted.height) change.set_height(wanted.height);
  if (now.rotation != wanted.rotation) change.set_rotation(wanted.rotation);
  if (now.flip_x != wanted.flip_x) change.set_flip_x(wanted.flip_x);
  if (now.flip_y != wanted.flip_y) change.set_flip_y(wanted.flip_y);
  if (now.name != wanted.name) change.set_name(wanted.name);
  for (const auto& [key, value] : now.properties) {
    if (!wanted.properties.contains(key)) change.add_remove_properties(key);
  }
  for (const auto& [key, value] : wanted.properties) {
    const auto present = now.properties.find(key);
    if (present == now.properties.end() || present->second != value)
      (*change.mutable_set_properties())[key] = value;
  }
  return change;
}

void restore_scenery(Resolution& resolution, const Map& now, const Map& version) {
  const auto add = [&](ObjectId id, const Object* before, const Object* after) {
    // What lies on a layer that the version does not show stays there, for when that layer comes back.
    if (version.outline.find((after != nullptr ? after : before)->layer) == nullptr) return;
    stored::ObjectWrite write;
    if (after == nullptr) {
      write.mutable_remove()->set_id(raw(id));
    } else if (before != nullptr && changed(*before, from_message(difference(*before, *after))) == *after) {
      *write.mutable_change() = difference(*before, *after);
    } else {
      *write.mutable_place() = to_message(*after);
    }
    note_touch(write, before, after, now.outline);
    resolution.writes.push_back({id, write.SerializeAsString()});
  };
  for (const auto& [id, wanted] : version.scenery.objects()) {
    const auto present = now.scenery.find(id);
    if (!present || *present != *wanted) add(id, present.get(), wanted.get());
  }
  for (const auto& [id, present] : now.scenery.objects()) {
    if (!version.scenery.find(id)) add(id, present.get(), nullptr);
  }
}

}  // namespace

Resolution resolve_restore(const Contents& contents, const Proposal& proposal, const Map& version) {
  const Map& now = contents.map();
  Resolution resolution;
  if (const stored::OutlineRecord change = outline_difference(now.outline, version.outline);
      change.ByteSizeLong() > 0) {
    check_outline_change(contents, change, proposal.member.id());
    resolution.writes.push_back({OutlineSubject{}, change.SerializeAsString()});
  }
  for (const Layer& layer : version.outline.layers) {
    if (layer.kind != LayerKind::tiles) continue;
    restore_layer(resolution, layer.id, now.tiles.at(layer.id), version.tiles.at(layer.id));
  }
  restore_scenery(resolution, now, version);

  if (resolution.writes.empty())
    throw Refused(v1::Refusal::NOTHING_TO_DO, "The map is as in that version already.");
  for (const auto& [subject, payload] : resolution.writes) {
    check_outside_locks(subject, payload, now.outline, proposal.member.id());
  }
  return resolution;
}

}  // namespace cotile
