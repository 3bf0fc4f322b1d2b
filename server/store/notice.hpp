#pragma once

#include <cstdint>

namespace cotile {

// Tells the open rooms on every node about a change to the store. Delivering one twice is harmless.
struct Notice {
  // These numbers are stored, so they must not change.
  enum class Kind : std::uint8_t {
    map_changed = 1,  // It has been made, renamed or deleted, or one of its versions has been deleted.
    member_revoked = 2,
    member_changed = 3,  // Their role or access has changed, or one of their credentials has ended.
    comments_changed = 4,
  };

  Kind kind{};
  std::int64_t subject = 0;  // The id of the map or the member.

  bool operator==(const Notice&) const = default;
};

}  // namespace cotile
