#include "common/edits/entities/outline_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/edits/edits.hpp"
#include "common/edits/entities/lock_checks.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/grid/cell_grid.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

constexpr double layer_offset_max = 1e6;

void require_of(bool holds, std::string_view name, std::string_view rule) {
  if (!holds) throw Refused(v1::Refusal::INVALID, "{} cannot be used: {}.", quote(name), rule);
}

bool has_sides_up_to(PixelSize size, std::int32_t side_max) {
  return std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= side_max;
}

template <typename Part>
void check_names_differ(std::string_view what, const std::vector<Part>& parts) {
  std::set<std::string_view> names;
  for (const Part& part : parts) {
    if (names.insert(part.name).second) continue;
    throw Refused(v1::Refusal::ALREADY_EXISTS,
                  "There is already a {} named {}. Choose another name, or change that one.", what,
                  quote(part.name));
  }
}

void check_part_count(std::string_view what, std::size_t before, std::size_t after, std::size_t count_max) {
  if (after <= std::max(before, count_max)) return;
  throw Refused(v1::Refusal::TOO_LARGE, "A map can have {} {}s. Reuse one, or take one away first.",
                count_max, what);
}

}  // namespace

void check_layer(const Outline& outline, const Layer& layer) {
  require_of(!is_cell_grid(layer.id), layer.name, "its id is too large");
  const LayerStyle& style = layer.style;
  require_of(std::abs(style.offset_x) <= layer_offset_max && std::abs(style.offset_y) <= layer_offset_max,
             layer.name, "a layer's offset is at most 1,000,000 pixels");
  require_of(std::abs(style.parallax_x) <= parallax_max && std::abs(style.parallax_y) <= parallax_max,
             layer.name, "parallax is at most 1,000");
  require_of(style.opacity >= 0 && style.opacity <= 1, layer.name, "opacity runs from 0 to 1");
  require_of(style.image.empty() || has_sides_up_to(style.image_size, object_side_max), layer.name,
             "its image is empty or too large");
  std::size_t depth = 0;
  for (const Layer* group = &layer; group != nullptr; group = outline.find(group->style.group)) {
    require_of(++depth <= outline.layers.size(), layer.name, "it is in a group that is in itself");
  }
}

void check_tileset(const Tileset& tileset) {
  constexpr std::string_view reach_rule = "a tile's sides and offset are at most 4,096 pixels";
  require_of(tileset.first >= 1 && tileset.first <= tile_number_max &&
                 tileset.count <= tile_number_max - tileset.first + 1,
             tileset.name, "its tiles' numbers are out of range");
  const auto is_near = [](std::int32_t offset) {
    return offset >= -tile_reach_max && offset <= tile_reach_max;
  };
  require_of(is_near(tileset.offset.x) && is_near(tileset.offset.y), tileset.name, reach_rule);
  require_of(std::max(tileset.tile.width, tileset.tile.height) <= tile_reach_max, tileset.name, reach_rule);
  require_of(tileset.image.empty() || tileset.count == 0 ||
                 (tileset.columns >= 1 && has_sides_up_to(tileset.tile, tile_reach_max)),
             tileset.name, "its image holds no whole tile");
  for (const auto& [index, picture] : tileset.pictures) {
    require_of(has_sides_up_to({picture.source.width, picture.source.height}, tile_reach_max), tileset.name,
               reach_rule);
  }
}

void check_outline_change(const Outline& before, const Outline& after, MemberId member) {
  check_excerpt_change(before, before, after, member);
}

void check_excerpt_change(const Outline& whole, const Outline& before, const Outline& after,
                          MemberId member) {
  const auto check_count = [&](std::string_view what, auto list, std::size_t count_max) {
    const std::size_t count = (whole.*list).size();
    check_part_count(what, count, count + (after.*list).size() - (before.*list).size(), count_max);
  };
  check_count("layer", &Outline::layers, map_layers_max);
  check_count("sprite", &Outline::sprites, map_sprites_max);
  check_count("tileset", &Outline::tilesets, map_tilesets_max);
  check_count("type", &Outline::types, map_types_max);
  check_count("prefab", &Outline::prefabs, map_prefabs_max);
  check_names_differ("prefab", after.prefabs);
  check_names_differ("layer", after.layers);
  check_names_differ("terrain", after.terrains);
  check_names_differ("sprite", after.sprites);
  check_names_differ("type", after.types);
  for (const Layer& layer : after.layers) check_layer(after, layer);
  if (const Lock* lock = lock_against(before, after, member)) throw locked_by(*lock);
}

}  // namespace cotile
