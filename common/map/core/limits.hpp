#pragma once

#include <cstddef>
#include <cstdint>

namespace cotile {

inline constexpr std::int32_t map_side_max = 16'384;  // Cells.
inline constexpr std::int32_t brush_size_max = 1'024;
inline constexpr std::int32_t tile_side_max = 1'024;  // Pixels.

// In cells, on either side of the origin. Twice this, times the largest tile, still fits 32 bits.
inline constexpr std::int32_t coordinate_max = 500'000;

// An edit is decided in one go, so these bound how long it keeps a room from everyone else. A stroke costs
// by its rows and chunks, a fill also by how ragged it is, and a block by every corner.
inline constexpr std::int64_t edit_corners_max = std::int64_t{2'049} * 2'049;
inline constexpr std::size_t fill_spans_max = 100'000;
inline constexpr std::int64_t block_corners_max = 131'072;
inline constexpr std::int32_t stamp_cells_max = 256 * 256;

// For one paste, on all layers together. Its bytes are the fragment's, including the objects' text.
inline constexpr std::int64_t paste_corners_max = 16 * edit_corners_max;
inline constexpr std::size_t paste_objects_max = 65'536;
inline constexpr std::size_t paste_bytes_max = std::size_t{16} << 20U;

// What was removed or undone does not count.
inline constexpr std::size_t map_layers_max = 1'024;
inline constexpr std::size_t map_sprites_max = 4'096;
inline constexpr std::size_t map_tilesets_max = 1'024;
inline constexpr std::size_t map_types_max = 1'024;
inline constexpr std::size_t tileset_bytes_max = std::size_t{8} << 20U;  // With the data of all its tiles.
inline constexpr std::size_t map_prefabs_max = 256;
inline constexpr std::size_t prefab_bytes_max = std::size_t{256} << 10U;
inline constexpr std::int64_t scatter_cells_max = 16'384;
inline constexpr int scatter_items_max = 256;
inline constexpr double scatter_spacing_max = 512;  // Pixels.
inline constexpr std::size_t polygon_points_max = 16'384;

inline constexpr double parallax_max = 1e3;
// How far a tile may extend from its cell. Drawing has to look that far beyond the edges of the view.
inline constexpr std::int32_t tile_reach_max = 4'096;
inline constexpr std::int32_t object_side_max = 65'536;       // Pixels.
inline constexpr std::size_t object_text_bytes_max = 65'536;  // Its name, text and properties together.
inline constexpr std::size_t pasted_extras_bytes_max = std::size_t{1} << 20U;  // Of one object.
inline constexpr std::size_t name_bytes_max = 128;

}  // namespace cotile
