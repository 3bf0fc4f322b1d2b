#pragma once

// Checks writes against other members' locks. A log entry's payload is enough to tell which cells it affects.

#include <string>
#include <string_view>

#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"
#include "common/wire/refused.hpp"

namespace cotile {

// Encodes the write, with the cells where the object was and where it goes. Either object may be null.
std::string object_payload(stored::ObjectWrite write, const Object* before, const Object* after,
                           const Outline& outline);

// Throws Refused if the entry reaches into another member's lock.
void check_outside_locks(const Entity& entity, std::string_view payload, const Outline& outline,
                         MemberId member);

// For example: Ada's lock 12 ("the village")
std::string describe(const Lock& lock);
Refused locked_by(const Lock& lock);

}  // namespace cotile
