#include "client/core/prediction.hpp"

#include <memory>
#include <utility>

#include "common/map/tools/cell_strokes.hpp"

namespace cotile {
namespace {

template <typename Key, typename Edits>
void erase_edit(std::map<Key, Edits>& edits, Key key, std::uint64_t ticket) {
  const auto found = edits.find(key);
  found->second.erase(ticket);
  if (found->second.empty()) edits.erase(found);
}

}  // namespace

Prediction::Prediction(const Replica& replica) : replica_(&replica) {
  predicted_.assign(replica.map());
}

void Prediction::add(std::uint64_t ticket, LayerId layer, const Footprint& footprint) {
  for_each_chunk(footprint, [&](ChunkPosition position, Runs runs) { add(ticket, {layer, position}, runs); });
}

void Prediction::add(std::uint64_t ticket, LayerId layer, const TileEdit& edit) {
  const auto add_share = [&](ChunkPosition position, Runs runs) { add(ticket, {layer, position}, runs); };
  for_each_chunk(TileWrite{layer, edit}, map(), add_share);
}

void Prediction::add(std::uint64_t ticket, LayerChunk where, Runs runs) {
  pending_[ticket].chunks.push_back(where);
  chunk_edits_[where].emplace(ticket, runs);
  draw(where, runs);
}

void Prediction::add(std::uint64_t ticket, ObjectId id, ObjectEdit edit) {
  pending_[ticket].objects.push_back(id);
  draw(id, edit);
  object_edits_[id].emplace(ticket, std::move(edit));
}

void Prediction::follow(const Changes& confirmed) {
  while (replica_->complete() && !pending_.empty() && pending_.begin()->first <= acknowledged_) {
    forget(pending_.begin()->first);
  }

  // Outlines change rarely, and a new epoch's may even give a layer another base terrain: start afresh.
  if (confirmed.outline) {
    predicted_.assign(replica_->map());
    for (const auto& [where, edits] : chunk_edits_) stale_chunks_.insert(where);
    for (const auto& [id, edits] : object_edits_) stale_objects_.insert(id);
  }
  for (const ChunkChange& change : confirmed.chunks) stale_chunks_.insert({change.layer, change.position});
  stale_objects_.insert(confirmed.objects.begin(), confirmed.objects.end());

  for (const LayerChunk where : std::exchange(stale_chunks_, {})) redraw(where);
  for (const ObjectId id : std::exchange(stale_objects_, {})) redraw(id);
}

void Prediction::forget(std::uint64_t ticket) {
  const auto touched = pending_.extract(ticket);
  if (touched.empty()) return;
  for (const LayerChunk where : touched.mapped().chunks) {
    erase_edit(chunk_edits_, where, ticket);
    stale_chunks_.insert(where);
  }
  for (const ObjectId id : touched.mapped().objects) {
    erase_edit(object_edits_, id, ticket);
    stale_objects_.insert(id);
  }
}

void Prediction::redraw(LayerChunk where) {
  if (!map().tiles.contains(where.layer)) return;
  const auto& layers = replica_->map().tiles;
  const auto confirmed = layers.find(where.layer);
  predicted_.replace(where, confirmed == layers.end() ? nullptr : confirmed->second.share(where.position));

  const auto edits = chunk_edits_.find(where);
  if (edits == chunk_edits_.end()) return;
  for (const auto& [ticket, runs] : edits->second) draw(where, runs);
}

void Prediction::redraw(ObjectId id) {
  predicted_.replace(id, replica_->map().scenery.find(id));

  const auto edits = object_edits_.find(id);
  if (edits == object_edits_.end()) return;
  for (const auto& [ticket, edit] : edits->second) draw(id, edit);
}

void Prediction::draw(LayerChunk where, Runs runs) {
  if (map().tiles.contains(where.layer)) predicted_.edit(where).write(runs);
}

void Prediction::draw(ObjectId id, const ObjectEdit& edit) {
  const std::shared_ptr<const Object> present = map().scenery.find(id);
  if (const auto* placed = std::get_if<Object>(&edit)) {
    // If the server has sent the object already, keep that one: a teammate may have moved it since.
    if (!present) predicted_.replace(id, std::make_shared<const Object>(*placed));
  } else if (const auto* change = std::get_if<ObjectChange>(&edit)) {
    if (present) predicted_.replace(id, std::make_shared<const Object>(changed(*present, *change)));
  } else {
    predicted_.replace(id, nullptr);
  }
}

}  // namespace cotile
