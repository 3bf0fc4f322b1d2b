#include "common/formats/check_map.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/formats/core/format.hpp"
#include "common/map/core/limits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

void require(bool holds, std::string_view name, std::string_view rule) {
  if (!holds) throw FormatError(fmt::format("{} cannot be used: {}.", quote(name), rule));
}

bool fits(PixelSize size, std::int32_t side_max) {
  return std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= side_max;
}

template <typename Part>
void check_names(std::string_view what, const std::vector<Part>& parts) {
  std::set<std::string_view> names;
  for (const Part& part : parts) {
    check_name(what, part.name);
    require(names.insert(part.name).second, part.name, "the name occurs twice");
  }
}

void check_outline(const Outline& outline) {
  checked_cells("map", to_message(outline.bounds));
  if (!fits(outline.tile, tile_side_max)) {
    throw FormatError(fmt::format("Its tiles are {}x{} pixels. Give each side 1 to {}.", outline.tile.width,
                                  outline.tile.height, tile_side_max));
  }
  if (outline.layers.size() > map_layers_max) {
    throw FormatError(fmt::format("It has {} layers, and a map can have {}. Merge some.",
                                  outline.layers.size(), map_layers_max));
  }
  check_names("layer", outline.layers);
  check_names("terrain", outline.terrains);
  check_names("sprite", outline.sprites);
  check_names("type", outline.types);
  for (const Layer& layer : outline.layers) check_layer(outline, layer);
  for (const Tileset& tileset : outline.tilesets) check_tileset(tileset);
  for (const TypeDefinition& type : outline.types) check_not_in_itself(outline, type, "the map");
  for (const Terrain& terrain : outline.terrains) {
    require(terrain.id != no_terrain && terrain.id <= last_terrain, terrain.name,
            "a map has at most 254 terrains");
    require(terrain.sheet.tiles.empty() || fits(terrain.sheet.tile, tile_reach_max), terrain.name,
            "its tiles have no size");
  }
}

}  // namespace

void check_map(const Map& map) {
  try {
    check_outline(map.outline);
    for (const auto& [id, object] : map.scenery.objects()) check_values(*object);
  } catch (const Refused& refused) {
    throw FormatError(refused.what());
  }
}

}  // namespace cotile
