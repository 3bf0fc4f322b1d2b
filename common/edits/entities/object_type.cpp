// An object as an entity. Its log holds ObjectWrites.

#include <memory>
#include <utility>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

class ObjectType final : public EntityType {
  [[nodiscard]] char tag() const override { return 'o'; }

  // The highest byte comes first, so that the store sorts objects by id, the order in which a long edit takes
  // them.
  void append_key(std::string& key, const Entity& entity) const override {
    const std::uint64_t id = raw(std::get<ObjectId>(entity));
    for (int shift = 56; shift >= 0; shift -= 8) key.push_back(static_cast<char>(id >> shift));
  }

  Entity read_key(ByteReader& reader) const override {
    return ObjectId{big_endian(reader.bytes(sizeof(ObjectId)))};
  }

  void write(MapState& state, const Entity& entity, const LogEntry& entry) const override {
    const ObjectId id = std::get<ObjectId>(entity);
    const stored::ObjectWrite record = parse(entry.payload);
    std::shared_ptr<const Object> next;
    if (record.has_place()) {
      next = std::make_shared<Object>(from_message(record.place()));
    } else if (const auto object = state.map.scenery.find(id); object && record.has_change()) {
      next = std::make_shared<Object>(changed(*object, from_message(record.change())));
    }
    state.manual_edits.note(id, next && (entry.kind == EntryKind::write_by_hand || entry.is_anonymous()));
    state.map.scenery.replace(id, std::move(next));
    note_whether_removed(state, id);
  }

  void omit(MapState& state, const Entity& entity, const LogEntry&) const override {
    note_whether_removed(state, std::get<ObjectId>(entity));
  }

  void take(MapState& state, const Entity& entity, const MapState& from) const override {
    const ObjectId id = std::get<ObjectId>(entity);
    state.map.scenery.replace(id, from.map.scenery.find(id));
  }

  void take_bookkeeping(MapState& state, const Entity& entity, const MapState& from) const override {
    const ObjectId id = std::get<ObjectId>(entity);
    state.manual_edits.note(id, from.manual_edits.includes(id));
    note_whether_removed(state, id);
  }

  [[nodiscard]] bool same(const Entity& entity, const MapState& a, const MapState& b) const override {
    const auto in_a = a.map.scenery.find(std::get<ObjectId>(entity));
    const auto in_b = b.map.scenery.find(std::get<ObjectId>(entity));
    return in_a && in_b ? *in_a == *in_b : in_a == in_b;
  }

  [[nodiscard]] std::string encode_state(const MapState& state, const Entity& entity) const override {
    const ObjectId id = std::get<ObjectId>(entity);
    stored::ObjectWrite record;
    if (const auto object = state.map.scenery.find(id)) *record.mutable_place() = to_message(*object);
    if (state.removed_objects.contains(id)) record.mutable_remove();
    std::string log;
    append_state(log, stable_bytes(record), state.manual_edits.includes(id));
    return log;
  }

  void for_each_entity(const MapState& state, const EntityVisitor& visit) const override {
    for (const auto& [id, object] : state.map.scenery.objects()) visit(id);
  }

  void check_payload(std::string_view payload) const override { parse(payload); }

  void note_uses(v1::Gesture& gesture, const Entity&, std::string_view payload) const override {
    const stored::ObjectWrite record = parse(payload);
    note_use(*gesture.mutable_layers(), record.layer());
    note_use(*gesture.mutable_sprites(), record.place().sprite());
    gesture.set_objects(gesture.objects() + 1);
  }

  [[nodiscard]] bool may_touch(const Entity&, CellRect) const override { return true; }

  // True if it moves the object onto the cells, off them or within them.
  [[nodiscard]] bool touches(const Entity&, std::string_view payload, CellRect cells) const override {
    const stored::ObjectWrite record = parse(payload);
    return std::ranges::any_of(record.touched(), [&](const v1::Rect& touched) {
      return overlaps(rect_from<CellRect>(touched), cells);
    });
  }

  [[nodiscard]] LayerId layer_of(const Entity&, std::string_view payload) const override {
    return LayerId{parse(payload).layer()};
  }

  static stored::ObjectWrite parse(std::string_view payload) {
    return parse_record<stored::ObjectWrite>(payload);
  }

  static void note_whether_removed(MapState& state, ObjectId id) {
    if (state.map.scenery.find(id)) {
      state.removed_objects.erase(id);
    } else {
      state.removed_objects.insert(id);
    }
  }
};

}  // namespace

const EntityType& object_type() {
  static const ObjectType type;
  return type;
}

}  // namespace cotile
