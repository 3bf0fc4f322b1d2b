#pragma once

// What each role may do, on the socket and over HTTP alike.

#include <cstdint>

#include "cotile/v1/access.pb.h"

namespace cotile {

enum class Right : std::uint8_t {
  read,
  read_metrics,
  edit,
  upload_images,
  create_maps,
  rename_maps,
  delete_maps,
  manage_trash,
  manage_members,
  revert_others,
  lift_locks,
  import_archives,
  back_up,
};

[[nodiscard]] bool may(const v1::Member& member, Right right);

// Throws Refused (FORBIDDEN), naming the roles that have the right.
void require(const v1::Member& member, Right right);

}  // namespace cotile
