#include "server/room/broadcast/committed_state.hpp"

#include <algorithm>
#include <utility>

#include "common/map/grid/delta.hpp"
#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"
#include "server/room/session/frame.hpp"

namespace cotile {
namespace {

constexpr std::size_t cached_bytes_max = std::size_t{8} << 20U;
constexpr std::size_t cached_chunk_overhead_bytes = 320;
constexpr int checksums_per_turn = 256;
constexpr std::size_t checksum_bytes = 20;

}  // namespace

ChangeSet CommittedState::advance(const Contents& committed, const std::vector<Entity>& entities,
                                  Revision revision) {
  revision_ = revision;
  ChangeSet changes;
  // The other entities depend on the outline, so it goes first.
  if (std::ranges::find(entities, Entity{OutlineEntity{}}) != entities.end())
    advance_outline(committed, changes);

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

void CommittedState::advance_outline(const Contents& committed, ChangeSet& changes) {
  const Outline& before = map().outline;
  const Outline& after = committed.map().outline;
  const auto comes_back = [&](const Layer& layer) {
    return before.find(layer.id) == nullptr && map().tiles.contains(layer.id);
  };
  changes.outline_changed = before != after;
  changes.uncovered = before.bounds != after.bounds || std::ranges::any_of(after.layers, comes_back);
  contents_.take(OutlineEntity{}, committed);
  chunks_.clear();
}

void CommittedState::advance_chunk(const Contents& committed, ChunkEntity chunk, ChangedTiles& changed) {
  if (!contents_.same(chunk, committed) && map().outline.find(chunk.layer) != nullptr) {
    changed[chunk.position].push_back({chunk.layer, map().tiles.at(chunk.layer).share(chunk.position)});
  }
  contents_.take(chunk, committed);
  chunks_.erase(chunk.position);
  checksums_.erase(chunk);
}

void CommittedState::advance_object(const Contents& committed, ObjectId id, ChangeSet& changes) {
  if (contents_.same(id, committed)) return;
  const auto chunks_of = [&](const std::shared_ptr<const Object>& object) {
    return object ? chunks_touching(cells_touching(*object, map().outline)) : ChunkRect{};
  };
  const std::shared_ptr<const Object> after = committed.map().scenery.find(id);
  const ChangeSet::ChangedObject change{id, after, chunks_of(map().scenery.find(id)), chunks_of(after)};
  contents_.take(id, committed);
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

bool CommittedState::deltas_suffice(const ChangeSet::ChangedChunk& change) const {
  return std::ranges::all_of(change.layers, [&](const ChangeSet::Tiles& tiles) {
    const std::vector<Override>& after = map().tiles.at(tiles.layer).chunk(change.position).overrides();
    return tiles.before ? tiles.before->overrides() == after : after.empty();
  });
}

const std::string& CommittedState::deltas(ChangeSet::ChangedChunk& change) const {
  if (change.deltas) return *change.deltas;
  std::string& deltas = change.deltas.emplace();
  for (const auto& [layer, before] : change.layers) {
    const TileLayer& tiles = map().tiles.at(layer);
    const Chunk unpainted(tiles.base());
    append_deltas(deltas, layer, change.position, before ? *before : unpainted, tiles.chunk(change.position));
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
