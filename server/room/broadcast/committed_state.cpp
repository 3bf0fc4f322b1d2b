#include "server/room/broadcast/committed_state.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "common/map/grid/delta.hpp"
#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/outline_update.hpp"
#include "server/room/session/frame.hpp"

namespace cotile {
namespace {

constexpr std::size_t cached_bytes_max = std::size_t{8} << 20U;
constexpr std::size_t cached_chunk_overhead_bytes = 320;
constexpr int checksums_per_turn = 256;
constexpr std::size_t checksum_bytes = 20;

}  // namespace

ChangeSet CommittedState::advance(std::optional<OutlineDelta> outline, const Map& committed,
                                  const std::vector<Entity>& entities, Revision revision) {
  revision_ = revision;
  ChangeSet changes;
  if (outline) advance_outline(*std::move(outline), changes);

  ChangedTiles changed_tiles;
  const Overloaded advance_entity{
      [](OutlineEntity) {},
      [&](ChunkEntity chunk) { advance_chunk(committed, chunk, changed_tiles); },
      [&](ObjectId id) { advance_object(committed, id, changes); },
  };
  for (const Entity& entity : entities) std::visit(advance_entity, entity);
  for (auto& [position, layers] : changed_tiles) changes.chunks.push_back({position, std::move(layers)});
  return changes;
}

void CommittedState::advance_outline(OutlineDelta delta, ChangeSet& changes) {
  Outline& outline = map_.outline;
  const auto comes_back = [&](const Layer& layer) {
    return outline.find(layer.id) == nullptr &&
           (map_.tiles.contains(layer.id) || map_.tiles.contains(cell_grid_of(layer.id)));
  };
  const auto geometry_of = [](const Outline& of) {
    return std::tie(of.bounds, of.tile, of.isometric_origin, of.stagger);
  };
  changes.uncovered = geometry_of(outline) != geometry_of(delta.outline) ||
                      std::ranges::any_of(delta.outline.layers, comes_back);
  put_outline_delta(delta, changes.outline.emplace());
  if (!apply_delta(std::move(delta), outline))
    throw std::logic_error("A commit's outline does not follow the last.");
  map_.add_grids();
  chunks_.clear();
}

void CommittedState::advance_chunk(const Map& committed, ChunkEntity chunk, ChangedTiles& changed) {
  const auto [layer, position] = chunk;
  const TileLayer& after = committed.tiles.at(layer);
  TileLayer& tiles = map_.tiles.try_emplace(layer, after.base()).first->second;
  if (tiles.chunk(position) != after.chunk(position) && map_.outline.find(layer) != nullptr)
    changed[position].push_back({layer, tiles.share(position)});
  tiles.replace(position, after.share(position));
  chunks_.erase(position);
  checksums_.erase(chunk);
}

void CommittedState::advance_object(const Map& committed, ObjectId id, ChangeSet& changes) {
  const std::shared_ptr<const Object> before = map_.scenery.find(id);
  const std::shared_ptr<const Object> after = committed.scenery.find(id);
  if (before && after ? *before == *after : before == after) return;
  const auto chunks_of = [&](const std::shared_ptr<const Object>& object) {
    return object ? chunks_touching(cells_touching(*object, map_.outline)) : ChunkRect{};
  };
  const ChangeSet::ChangedObject change{id, after, chunks_of(before), chunks_of(after)};
  map_.scenery.replace(id, after);
  for (const ChunkRect touched : {change.chunks_before, change.chunks_after}) {
    for_each_point(touched, [&](ChunkPosition position) { chunks_.erase(position); });
  }
  changes.objects.push_back(change);
}

const EncodedChunk& CommittedState::chunk(ChunkPosition position) {
  if (const auto cached = chunks_.find(position); cached != chunks_.end()) return cached->second;
  while (cached_bytes_ > cached_bytes_max) {
    chunks_.erase(cached_.front().position);
    cached_bytes_ -= cached_.front().bytes;
    cached_.pop_front();
  }
  EncodedChunk chunk{.rest = ChunkParts(position)};
  chunk.bytes = chunk.rest.write_first(map(), chunk.message);
  cached_.push_back({position, cached_chunk_overhead_bytes + chunk.bytes});
  cached_bytes_ += cached_.back().bytes;
  return chunks_.emplace(position, std::move(chunk)).first->second;
}

const ChangeSet::Deltas& CommittedState::deltas(ChangeSet::ChangedChunk& change) const {
  if (change.deltas) return *change.deltas;
  ChangeSet::Deltas& deltas = change.deltas.emplace(ChangeSet::Deltas{});
  for (const auto& [layer, stored] : change.layers) {
    const Chunk unpainted(map_.tiles.at(layer).base());
    const Chunk& before = stored ? *stored : unpainted;
    const Chunk& after = map_.tiles.at(layer).chunk(change.position);
    append_deltas(deltas.corners, layer, change.position, before, after);

    const std::vector<std::uint32_t> tiles = tile_delta(before, after);
    if (tiles.empty()) continue;
    v1::Update::TileDelta& message = deltas.tiles.emplace_back();
    message.set_layer(raw(layer));
    *message.mutable_position() = to_message(change.position);
    message.mutable_tiles()->Add(tiles.begin(), tiles.end());
    deltas.tile_bytes += message.ByteSizeLong();
  }
  return deltas;
}

ChunkRect CommittedState::rows_for_one_frame(ChunkRect area) const {
  const std::size_t entries_max = layers_bytes_max / checksum_bytes;
  if (static_cast<std::size_t>(area.area()) * map().tiles.size() <= entries_max) return area;

  std::map<std::int32_t, std::size_t> entries_by_row;
  for (const auto& [layer, tiles] : map().tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) {
      if (area.contains(position)) ++entries_by_row[position.y];
    }
  }
  std::size_t entries = 0;
  for (const auto& [y, count] : entries_by_row) {
    if (entries >= entries_max) return {area.x, area.y, area.width, y - area.y};
    entries += count;
  }
  return area;
}

std::optional<v1::Checksums> CommittedState::checksums(ChunkRect area) {
  const ChunkRect rows = rows_for_one_frame(area);
  v1::Checksums sums;
  *sums.mutable_area() = to_message(rows);
  sums.set_partial(rows != area);
  int worked_out = 0;
  for (const auto& [layer, tiles] : map().tiles) {
    if (map().outline.find(layer) == nullptr) continue;
    for (const auto& [position, chunk] : tiles.chunks()) {
      if (!rows.contains(position) || chunk->holds_only(tiles.base())) continue;
      const auto [known, is_new] = checksums_.try_emplace({layer, position});
      if (is_new) known->second = chunk->checksum();
      if (is_new && ++worked_out == checksums_per_turn) return std::nullopt;

      v1::Checksums::Entry& entry = *sums.add_entries();
      entry.set_layer(raw(layer));
      *entry.mutable_position() = to_message(position);
      entry.set_checksum(known->second);
    }
  }
  return sums;
}

}  // namespace cotile
