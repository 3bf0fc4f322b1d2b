#pragma once

#include <cstddef>

namespace cotile {

struct RoomLimits {
  // How much of a long edit is done in one go, in objects. A chunk counts as four.
  std::size_t part_size = 512;
};

}  // namespace cotile
