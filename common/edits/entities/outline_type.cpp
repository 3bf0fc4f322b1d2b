// The outline as an entity. Its log holds OutlineRecords.

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/edits/entities/stored.hpp"

namespace cotile {
namespace {

class OutlineType final : public EntityType {
  [[nodiscard]] char tag() const override { return 'm'; }
  void append_key(std::string&, const Entity&) const override {}
  Entity read_key(ByteReader&) const override { return OutlineEntity{}; }

  void write(MapState& state, const Entity&, const LogEntry& entry) const override {
    apply_change(state, parse(entry.payload));
  }

  void omit(MapState& state, const Entity&, const LogEntry& entry) const override {
    apply_change(state, ids_kept_from(parse(entry.payload)));
  }

  void take(MapState& state, const Entity&, const MapState& from) const override {
    state.outline_record = from.outline_record;
    state.map.outline = from.map.outline;
    add_grids(state);
  }

  void take_bookkeeping(MapState&, const Entity&, const MapState&) const override {}

  [[nodiscard]] bool same(const Entity&, const MapState& a, const MapState& b) const override {
    return a.map.outline == b.map.outline;
  }

  [[nodiscard]] std::string encode_state(const MapState& state, const Entity&) const override {
    std::string log;
    append_state(log, stable_bytes(state.outline_record), /*by_hand=*/false);
    return log;
  }

  void for_each_entity(const MapState&, const EntityVisitor& visit) const override { visit(OutlineEntity{}); }

  void check_payload(std::string_view payload) const override { parse(payload); }

  void note_uses(v1::Gesture& gesture, const Entity&, std::string_view payload) const override {
    const stored::OutlineRecord change = parse(payload);
    for (const OutlineEntry& layer : change.layers()) {
      note_use(*gesture.mutable_layers(), layer.id());
      note_use(*gesture.mutable_terrains(), layer.base_terrain());
      note_use(*gesture.mutable_terrains(), layer.background_terrain());
    }
    for (const OutlineEntry& terrain : change.terrains()) note_use(*gesture.mutable_terrains(), terrain.id());
    for (const OutlineEntry& sprite : change.sprites()) note_use(*gesture.mutable_sprites(), sprite.id());
  }

  // The outline covers no cells. check_outline_change() checks its changes against locks.
  [[nodiscard]] bool may_touch(const Entity&, CellRect) const override { return false; }
  [[nodiscard]] bool touches(const Entity&, std::string_view, CellRect) const override { return false; }
  [[nodiscard]] LayerId layer_of(const Entity&, std::string_view) const override { return {}; }

  static stored::OutlineRecord parse(std::string_view payload) {
    return parse_record<stored::OutlineRecord>(payload);
  }

  static void apply_change(MapState& state, const stored::OutlineRecord& change) {
    merge(state.outline_record, change);
    // An archive's history is taken on trust, and positions are divided by this size.
    const v1::Size& tile = state.outline_record.tile();
    if (tile.width() < 1 || tile.height() < 1) throw DamagedRecord("outline, which has no tile size");
    update_outline(state.map.outline, state.outline_record, change);
    add_grids(state);
  }

  // Removed layers keep their tiles, since the strokes on them can still be undone.
  static void add_grids(MapState& state) {
    for (const OutlineEntry& entry : state.outline_record.layers()) {
      if (entry.kind() != v1::Layer::TILES) continue;
      state.map.add_grids(LayerId{entry.id()}, static_cast<TerrainId>(entry.base_terrain()));
    }
  }
};

}  // namespace

const EntityType& outline_type() {
  static const OutlineType type;
  return type;
}

}  // namespace cotile
