#include "common/edits/entities/lock_checks.hpp"

#include "common/edits/edits.hpp"
#include "common/edits/entities/entity_type.hpp"
#include "common/map/projection.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/convert.hpp"

namespace cotile {

std::string object_payload(stored::ObjectWrite write, const Object* before, const Object* after,
                           const Outline& outline) {
  for (const Object* object : {before, after}) {
    if (object == nullptr) continue;
    write.set_layer(raw(object->layer));
    *write.add_touched() = to_message(cells_touching(*object, outline));
  }
  return write.SerializeAsString();
}

void check_outside_locks(const Entity& entity, std::string_view payload, const Outline& outline,
                         MemberId member) {
  const EntityType& type = type_of(entity);
  for (const Lock& lock : outline.locks) {
    if (lock.owner == member || !type.touches(entity, payload, cells_of(lock))) continue;
    if (binds(lock, member, type.layer_of(entity, payload))) throw locked_by(lock);
  }
}

std::string describe(const Lock& lock) {
  const std::string note = lock.note.empty() ? "" : fmt::format(" ({})", quote(lock.note));
  return fmt::format("{}'s lock{}", lock.owner_name, note);
}

Refused locked_by(const Lock& lock) {
  return {v1::Refusal::LOCKED, "That reaches into {}. Ask them, or an admin, to lift it.", describe(lock)};
}

}  // namespace cotile
