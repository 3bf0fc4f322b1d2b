// One chunk of one tile layer as an entity. Its log holds runs of corners and tiles (see runs.hpp).

#include <utility>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/grid/chunk.hpp"

namespace cotile {
namespace {

class ChunkType final : public EntityType {
  [[nodiscard]] char tag() const override { return 'c'; }

  void append_key(std::string& key, const Entity& entity) const override {
    const auto [layer, position] = std::get<ChunkEntity>(entity);
    put_varint(key, raw(layer));
    put_zigzag(key, position.x);
    put_zigzag(key, position.y);
  }

  Entity read_key(ByteReader& reader) const override {
    return ChunkEntity{static_cast<LayerId>(reader.varint()), {reader.zigzag(), reader.zigzag()}};
  }

  void write(MapState& state, const Entity& entity, const LogEntry& entry) const override {
    const ChunkEntity where = std::get<ChunkEntity>(entity);
    const auto layer = state.map.tiles.find(where.layer);
    if (layer == state.map.tiles.end()) throw DamagedRecord("chunk, of a layer that never was");
    Chunk& chunk = layer->second.edit(where.position);
    if (!chunk.write(entry.payload)) throw DamagedRecord("stroke");
    state.manual_edits.note(where, entry.payload, entry.kind == EntryKind::write_by_hand, chunk);
    // What has no known author counts as a person's work.
    if (entry.is_anonymous()) state.manual_edits.add_content(where, entry.payload, layer->second.base());
  }

  void omit(MapState&, const Entity&, const LogEntry&) const override {}

  void take(MapState& state, const Entity& entity, const MapState& from) const override {
    const auto [layer, position] = std::get<ChunkEntity>(entity);
    const TileLayer& source = from.map.tiles.at(layer);
    TileLayer& target = state.map.tiles.try_emplace(layer, source.base()).first->second;
    target.replace(position, source.share(position));
  }

  void take_bookkeeping(MapState& state, const Entity& entity, const MapState& from) const override {
    state.manual_edits.take(std::get<ChunkEntity>(entity), from.manual_edits);
  }

  [[nodiscard]] bool same(const Entity& entity, const MapState& a, const MapState& b) const override {
    const auto [layer, position] = std::get<ChunkEntity>(entity);
    return a.map.tiles.at(layer).chunk(position) == b.map.tiles.at(layer).chunk(position);
  }

  [[nodiscard]] std::string encode_state(const MapState& state, const Entity& entity) const override {
    const ChunkEntity where = std::get<ChunkEntity>(entity);
    const TileLayer& tiles = state.map.tiles.at(where.layer);
    const Chunk& chunk = tiles.chunk(where.position);
    const std::string runs = chunk.encode();
    const bool all_by_hand = state.manual_edits.covers(where);
    std::string log;
    if (all_by_hand || !chunk.holds_only(tiles.base())) append_state(log, runs, all_by_hand);
    if (all_by_hand) return log;

    const std::string runs_by_hand = state.manual_edits.runs_of(where, runs);
    if (runs_by_hand.empty()) return log;
    append_state(log, runs_by_hand, /*by_hand=*/true);
    // Replaying that write drops the overrides on its corners, so they are written once more.
    std::string overrides;
    put_overrides(overrides, chunk.overrides());
    append_state(log, overrides, /*by_hand=*/false);
    return log;
  }

  void for_each_entity(const MapState& state, const EntityVisitor& visit) const override {
    for (const auto& [layer, tiles] : state.map.tiles) {
      for (const auto& [position, chunk] : tiles.chunks()) visit(ChunkEntity{layer, position});
    }
  }

  void check_payload(std::string_view payload) const override {
    if (!read_runs(payload, [](auto...) {}, [](Override) {})) throw DamagedRecord("stroke");
  }

  void note_uses(v1::Gesture& gesture, const Entity& entity, std::string_view payload) const override {
    note_use(*gesture.mutable_layers(), raw(layer_of(entity, payload)));
    TerrainId previous = no_terrain;
    const auto note_terrain = [&](std::int32_t, std::int32_t, TerrainId terrain) {
      if (std::exchange(previous, terrain) != terrain) note_use(*gesture.mutable_terrains(), raw(terrain));
    };
    read_runs(payload, note_terrain, [](Override) {});
  }

  [[nodiscard]] bool may_touch(const Entity& entity, CellRect cells) const override {
    const auto [grid, position] = std::get<ChunkEntity>(entity);
    return overlaps(corners_of(cells_of(position)), points_seen_from(grid, cells));
  }

  // True if it sets a corner of the cells, or the tile of one.
  [[nodiscard]] bool touches(const Entity& entity, std::string_view payload, CellRect cells) const override {
    if (!may_touch(entity, cells)) return false;
    const ChunkPosition position = std::get<ChunkEntity>(entity).position;
    const CellRect chunk = cells_of(position);
    bool sets_tile = false;
    const auto note_tile = [&](Override next) {
      sets_tile = sets_tile || cells.contains({chunk.x + next.cell.x, chunk.y + next.cell.y});
    };
    read_runs(payload, [](auto...) {}, note_tile);
    Footprint covered = footprint_of(position, payload);
    return sets_tile || cut_out(covered, points_seen_from(std::get<ChunkEntity>(entity).layer, cells));
  }

  [[nodiscard]] LayerId layer_of(const Entity& entity, std::string_view) const override {
    return owner_of(std::get<ChunkEntity>(entity).layer);
  }
};

}  // namespace

const EntityType& chunk_type() {
  static const ChunkType type;
  return type;
}

}  // namespace cotile
