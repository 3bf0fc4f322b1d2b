#pragma once

// What each role may do, on the socket and over HTTP alike.

#include <cstdint>

#include "cotile/v1/access.pb.h"

namespace cotile {

enum class Right : std::uint8_t {
  read = v1::Member::READ,
  read_metrics = v1::Member::READ_METRICS,
  edit = v1::Member::EDIT,
  upload_images = v1::Member::UPLOAD_IMAGES,
  create_maps = v1::Member::CREATE_MAPS,
  rename_maps = v1::Member::RENAME_MAPS,
  delete_maps = v1::Member::DELETE_MAPS,
  manage_trash = v1::Member::MANAGE_TRASH,
  manage_members = v1::Member::MANAGE_MEMBERS,
  revert_others = v1::Member::REVERT_OTHERS,
  lift_locks = v1::Member::LIFT_LOCKS,
  import_archives = v1::Member::IMPORT_ARCHIVES,
  back_up = v1::Member::BACK_UP,
};

// A guest is a member who sees only some maps.
[[nodiscard]] bool is_guest(const v1::Member& member);

// `project` is 0 for a map on its own.
[[nodiscard]] bool may_see(const v1::Member& member, std::int64_t map, std::int64_t project);

[[nodiscard]] bool may(const v1::Member& member, Right right);

// The member with `rights` filled in, so that a client need not know the rules.
[[nodiscard]] v1::Member with_rights(v1::Member member);

// Throws Refused (FORBIDDEN), naming the roles that have the right.
void require(const v1::Member& member, Right right);

}  // namespace cotile
