#pragma once

#include <cstddef>
#include <cstdint>

namespace cotile {

inline constexpr std::int32_t map_side_max = 16'384;  // Cells.
inline constexpr std::int32_t brush_size_max = 1'024;
inline constexpr std::int32_t tile_side_max = 1'024;  // Pixels.

// In cells, either side of the origin. Times the largest tile, twice over, it still fits 32 bits.
inline constexpr std::int32_t coordinate_max = 500'000;

// One edit may cover a square of 2,048 cells, which keeps a room busy for a few milliseconds.
inline constexpr std::int64_t edit_corners_max = std::int64_t{2'049} * 2'049;

inline constexpr std::int32_t object_side_max = 65'536;       // Pixels.
inline constexpr std::size_t object_text_bytes_max = 65'536;  // Its name and properties together.
inline constexpr std::size_t name_bytes_max = 128;

}  // namespace cotile
