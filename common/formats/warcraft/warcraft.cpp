#include "common/formats/warcraft/warcraft.hpp"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"
#include "common/formats/corners/corner_grid.hpp"
#include "common/map/core/limits.hpp"

namespace cotile {
namespace {

constexpr std::size_t id_bytes = 4;

// The layout of one corner's record. Each starts with two bytes of height and two of water level.
struct RecordLayout {
  std::size_t flags_bytes;
  std::uint32_t terrain_mask;
  std::uint32_t blight_flag;
  std::uint32_t water_flag;

  [[nodiscard]] std::size_t bytes() const { return 4 + flags_bytes + 2; }
};

// What a flat map of terrain cannot show.
struct LeftOut {
  std::int64_t water = 0;
  std::int64_t blight = 0;
  std::set<unsigned> cliff_levels;
};

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : std::views::reverse(bytes)) value = (value << 8U) | static_cast<std::uint8_t>(byte);
  return value;
}

std::string_view take(ByteReader& file, std::uint64_t count) {
  const std::string_view bytes = file.bytes(count);
  if (file.failed()) throw FormatError("It ends before its terrain does. Copy or extract it again.");
  return bytes;
}

std::uint32_t take_number(ByteReader& file) {
  return little_endian(take(file, 4));
}

RecordLayout layout_of(std::uint32_t version) {
  if (version == 11) return {.flags_bytes = 1, .terrain_mask = 0x0F, .blight_flag = 0x20, .water_flag = 0x40};
  if (version == 12)
    return {.flags_bytes = 2, .terrain_mask = 0x3F, .blight_flag = 0x80, .water_flag = 0x100};
  throw FormatError(
      fmt::format("It is Warcraft III terrain of version {}, and cotile reads 11 and 12. "
                  "Save it again in the World Editor.",
                  version));
}

// Listed in the game's drawing order, which becomes the order of the terrains.
std::vector<TerrainId> take_ground_tiles(ByteReader& file, CornerGrid& grid) {
  const std::string_view ids = take(file, std::uint64_t{take_number(file)} * id_bytes);
  std::vector<TerrainId> terrains;
  for (std::size_t at = 0; at < ids.size(); at += id_bytes) {
    terrains.push_back(grid.terrain(printable(ids.substr(at, id_bytes), name_bytes_max)));
  }
  return terrains;
}

}  // namespace

bool is_warcraft_terrain(std::string_view bytes) {
  return bytes.starts_with("W3E!");
}

Import import_warcraft(std::string_view bytes, const KeepImage& keep) {
  if (!is_warcraft_terrain(bytes))
    throw FormatError("It is not Warcraft III terrain, which starts with \"W3E!\".");
  ByteReader file(bytes);
  take(file, id_bytes);
  const RecordLayout layout = layout_of(take_number(file));
  take(file, 1 + 4);  // The tileset's letter, and whether it is custom.
  CornerGrid grid;
  const std::vector<TerrainId> terrains = take_ground_tiles(file, grid);
  take(file, std::uint64_t{take_number(file)} * id_bytes);  // Cliff tiles.
  const std::uint32_t width = take_number(file);
  const std::uint32_t height = take_number(file);
  take(file, 4 + 4);  // Where the map lies in the world.
  if (std::max(width, height) > map_side_max + 1) {
    throw FormatError(
        fmt::format("It has {}x{} corners. A map has up to {} a side.", width, height, map_side_max + 1));
  }
  const std::size_t row_bytes = width * layout.bytes();
  const std::string_view records = take(file, row_bytes * height);

  grid.width = static_cast<std::int32_t>(width);
  LeftOut left_out;
  for (std::size_t row = height; row-- > 0;) {  // The file starts in the south.
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view record =
          records.substr((row * row_bytes) + (column * layout.bytes()), layout.bytes());
      const std::uint32_t flags = little_endian(record.substr(4, layout.flags_bytes));
      const std::uint32_t index = flags & layout.terrain_mask;
      if (index >= terrains.size()) {
        throw FormatError(fmt::format(
            "A corner has ground tile {}, and the file lists {}. Save it again in the World Editor.",
            index + 1, terrains.size()));
      }
      grid.add(terrains[index]);
      left_out.water += (flags & layout.water_flag) != 0 ? 1 : 0;
      left_out.blight += (flags & layout.blight_flag) != 0 ? 1 : 0;
      left_out.cliff_levels.insert(static_cast<std::uint8_t>(record.back()) & 0x0FU);
    }
  }

  Import import = grid.to_map(keep);
  import.warnings.push_back(
      fmt::format("A flat map leaves out heights, ramps, cliffs ({} levels here), water ({} corners), blight "
                  "({} corners), "
                  "tile variations, doodads and units.",
                  left_out.cliff_levels.size(), left_out.water, left_out.blight));
  return import;
}

}  // namespace cotile
