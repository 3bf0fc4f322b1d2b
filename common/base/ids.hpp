#pragma once

#include <cstdint>
#include <type_traits>

namespace cotile {

enum class TerrainId : std::uint8_t {};
enum class LayerId : std::uint32_t {};
enum class SpriteId : std::uint32_t {};
enum class TilesetId : std::uint32_t {};
enum class TypeId : std::uint32_t {};
enum class PrefabId : std::uint32_t {};
enum class ObjectId : std::uint64_t {};
enum class LockId : std::uint64_t {};
using MemberId = std::uint32_t;

inline constexpr TerrainId no_terrain{0};
inline constexpr TerrainId last_terrain{254};
inline constexpr SpriteId no_sprite{0};

// Which corners of a cell: 1 = top left, 2 = top right, 4 = bottom left, 8 = bottom right.
// For a cell terrain it says which neighbours: see cell_masks.hpp.
using Mask = std::uint8_t;
inline constexpr Mask full_mask = 15;

// A tile's number, counted from 1 through all of a map's tilesets, with flips in its top bits. The flips
// apply in the order listed below.
enum class Tile : std::uint32_t {};
inline constexpr std::uint32_t tile_flip_diagonal = 0x2000'0000;
inline constexpr std::uint32_t tile_flip_x = 0x8000'0000;
inline constexpr std::uint32_t tile_flip_y = 0x4000'0000;
inline constexpr std::uint32_t tile_turn_120 = 0x1000'0000;  // Only on a hexagonal map.
inline constexpr std::uint32_t tile_number_max = 0x0FFF'FFFF;

inline constexpr Tile no_tile{0};
inline constexpr Tile derived_tile{0xFFFF'FFFF};  // The tile that the terrain on the cell's corners selects.
inline constexpr Tile skipped_tile{0xFFFF'FFFE};  // In a stamp, leaves the cell as it is.

constexpr std::uint32_t number_of(Tile tile) {
  return static_cast<std::uint32_t>(tile) & tile_number_max;
}

// An id's number, as std::to_underlying gives it from C++23.
template <typename Id>
constexpr auto raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

}  // namespace cotile
