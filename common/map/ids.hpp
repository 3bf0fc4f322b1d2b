#pragma once

#include <cstdint>
#include <type_traits>

namespace cotile {

enum class TerrainId : std::uint8_t {};
enum class LayerId : std::uint32_t {};
enum class SpriteId : std::uint32_t {};
enum class ObjectId : std::uint64_t {};
enum class LockId : std::uint64_t {};
using MemberId = std::uint32_t;

inline constexpr TerrainId no_terrain{0};
inline constexpr TerrainId last_terrain{254};
inline constexpr SpriteId no_sprite{0};

// Which corners of a cell: 1 = top left, 2 = top right, 4 = bottom left, 8 = bottom right.
using Mask = std::uint8_t;
inline constexpr Mask full_mask = 15;

// An id's number, as std::to_underlying gives it from C++23.
template <typename Id>
constexpr auto raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

}  // namespace cotile
