#include "client/core/replica.hpp"

#include <map>
#include <memory>
#include <set>
#include <utility>

#include "common/map/grid/delta.hpp"
#include "common/map/projection.hpp"

namespace cotile {

void Replica::welcome(Outline outline) {
  reloading_ = reloading_ || area_.has_value();
  area_.reset();
  partial_ = false;

  Map empty;
  empty.set_outline(std::move(outline));
  receiving().assign(std::move(empty));
}

void Replica::set_outline(Outline outline) {
  receiving().set_outline(std::move(outline));
}

void Replica::set_area(ChunkRect area) {
  area_ = area;
  TrackedMap& target = receiving();
  const Map& held = target.map();

  std::vector<LayerChunk> chunks_outside;
  for (const auto& [layer, tiles] : held.tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) {
      if (!area.contains(position)) chunks_outside.push_back({layer, position});
    }
  }
  for (const LayerChunk where : chunks_outside) target.replace(where, nullptr);

  std::vector<ObjectId> objects_outside;
  for (const auto& [id, object] : held.scenery.objects()) {
    if (!overlaps(area, chunks_touching(cells_touching(*object, held.outline))))
      objects_outside.push_back(id);
  }
  for (const ObjectId id : objects_outside) remove_object(id);
}

void Replica::clear_chunk(ChunkPosition position) {
  TrackedMap& target = receiving();
  const Map& held = target.map();
  for (const auto& [layer, tiles] : held.tiles) target.replace(LayerChunk{layer, position}, nullptr);

  std::vector<ObjectId> touching;
  held.for_each_object_on(cells_of(position), [&](const Object& object) { touching.push_back(object.id); });
  for (const ObjectId id : touching) remove_object(id);
}

bool Replica::set_tiles(LayerChunk where, Runs runs) {
  std::optional<Chunk> chunk = Chunk::decode(runs);
  if (!chunk) return false;
  if (receives(where)) receiving().replace(where, std::make_shared<Chunk>(std::move(*chunk)));
  return true;
}

bool Replica::apply_deltas(std::string_view packed) {
  return for_each_delta(packed, [this](const Delta& delta) {
    const LayerChunk where{delta.layer, delta.chunk()};
    if (receives(where)) apply(delta, receiving().edit(where));
  });
}

bool Replica::apply_tile_delta(LayerChunk where, std::span<const std::uint32_t> tiles) {
  return !receives(where) || cotile::apply_tile_delta(tiles, receiving().edit(where));
}

void Replica::put_object(Object object) {
  const ObjectId id = object.id;
  receiving().replace(id, std::make_shared<const Object>(std::move(object)));
}

void Replica::remove_object(ObjectId id) {
  receiving().replace(id, nullptr);
}

void Replica::set_partial(bool partial) {
  partial_ = partial;
  // Before the server has named the area, an update that is not partial says nothing about it.
  if (reloading_ && area_ && !partial) {
    shown_.assign(std::exchange(fresh_, {}).map());
    reloading_ = false;
  }
}

std::vector<ChunkPosition> Replica::differing(std::span<const ChunkChecksum> checksums,
                                              std::optional<ChunkRect> area) const {
  // Removed layers, and chunks that the bounds have left behind, are kept but do not count.
  const Outline& outline = map().outline;
  const auto counts = [&](LayerChunk where) {
    return outline.find(where.layer) != nullptr && chunks_touching(outline.bounds).contains(where.position) &&
           (!area || area->contains(where.position));
  };

  std::map<LayerChunk, std::uint32_t> unmatched;
  for (const auto& [layer, tiles] : map().tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) {
      const LayerChunk where{layer, position};
      if (counts(where) && !chunk->holds_only(tiles.base())) unmatched.emplace(where, chunk->checksum());
    }
  }

  std::set<ChunkPosition> positions;
  for (const auto& [where, checksum] : checksums) {
    const auto own = unmatched.extract(where);
    if (counts(where) && (own.empty() || own.mapped() != checksum)) positions.insert(where.position);
  }
  for (const auto& [where, checksum] : unmatched) positions.insert(where.position);
  return {positions.begin(), positions.end()};
}

bool Replica::receives(LayerChunk where) {
  return area_ && area_->contains(where.position) && receiving().map().tiles.contains(where.layer);
}

}  // namespace cotile
