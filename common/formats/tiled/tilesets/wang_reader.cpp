#include "common/formats/tiled/tilesets/wang_reader.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/formats/tiled/stack.hpp"
#include "common/formats/tiled/tilesets/wang.hpp"
#include "common/view/wang_lookup.hpp"

namespace cotile::tiled {
namespace {

using Choice = CornerSet::Choice;

std::vector<std::uint32_t> allowed_flips(Node transformations) {
  constexpr std::uint32_t x = tile_flip_x;
  constexpr std::uint32_t y = tile_flip_y;
  constexpr std::uint32_t diagonal = tile_flip_diagonal;
  const bool across = transformations.attribute("hflip").as_bool();
  const bool down = transformations.attribute("vflip").as_bool();
  if (transformations.attribute("rotate").as_bool()) {
    if (across || down) return {x, y, x | y, diagonal, diagonal | x, diagonal | y, diagonal | x | y};
    return {diagonal | x, x | y, diagonal | y};
  }
  if (across && down) return {x, y, x | y};
  if (across || down) return {across ? x : y};
  return {};
}

Choice flipped_choice(Choice choice, std::uint32_t flips) {
  auto& [top, right, bottom, left] = choice.sides;
  if ((flips & tile_flip_diagonal) != 0) choice.sides = {left, bottom, right, top};
  if ((flips & tile_flip_x) != 0) std::swap(left, right);
  if ((flips & tile_flip_y) != 0) std::swap(top, bottom);
  choice.corners = flipped(choice.corners, flips);
  choice.tile = Tile{raw(choice.tile) | flips};
  return choice;
}

void add_flipped_choices(std::vector<Choice>& choices, Node transformations) {
  std::set<WangSlots> covered;
  for (const Choice& choice : choices) {
    if (choice.weight > 0 && transformations.attribute("preferuntransformed").as_bool())
      covered.insert(slots_of(choice));
  }
  const std::vector<Choice> upright = choices;
  for (const std::uint32_t flips : allowed_flips(transformations)) {
    for (const Choice& choice : upright) {
      const Choice turned = flipped_choice(choice, flips);
      if (!covered.contains(slots_of(turned))) choices.push_back(turned);
    }
  }
}

std::vector<Choice> upright_choices(Node wang_set, const Tileset& tileset, const CornerSet& set) {
  const std::vector<Node> colours = children(wang_set, "wangcolor");
  const std::map<std::uint32_t, double> probabilities = tile_probabilities(wang_set.parent().parent());
  std::vector<Choice> choices;
  for (const Node wang_tile : wang_set.children("wangtile")) {
    const std::uint32_t index = wang_tile.attribute("tileid").as_uint();
    if (!tileset.has(index)) continue;
    Choice choice{.tile = Tile{tileset.first + index},
                  .weight = probabilities.contains(index) ? probabilities.at(index) : 1};
    const WangId id = wang_id_of(wang_tile);
    const auto take_colour = [&](TerrainId& slot, std::uint32_t colour) {
      if (colour == 0 || colour > colours.size()) return;
      slot = set.terrains[colour - 1];
      choice.weight *= probability_of(colours[colour - 1]);
    };
    for (std::size_t place = 0; place < corner_places.size(); ++place) {
      if (set.kind != TerrainKind::edge) take_colour(choice.corners[place], id[corner_places[place]]);
      if (set.kind != TerrainKind::corner) take_colour(choice.sides[place], id[2 * place]);
    }
    if (slots_of(choice) != WangSlots{}) choices.push_back(choice);
  }
  // Tiled reorders tiles when it saves, and that must not change which variant a cell picks.
  std::ranges::sort(choices, {}, &Choice::tile);
  return choices;
}

bool has_sides_that_follow_corners(const Choice& choice) {
  const WangSlots slots = slots_of(choice);
  for (std::size_t side = 0; side < slots.size(); side += 2) {
    const TerrainId before = slots[(side + slots.size() - 1) % slots.size()];
    const TerrainId after = slots[side + 1];
    const bool is_settled = before == after || before == no_terrain || after == no_terrain;
    if (is_settled && slots[side] != std::min(before, after)) return false;
  }
  return true;
}

CornerSet without_sides(CornerSet set) {
  set.kind = TerrainKind::corner;
  std::erase_if(set.choices, [](const Choice& choice) { return !has_sides_that_follow_corners(choice); });
  for (Choice& choice : set.choices) choice.sides = {};
  return set;
}

std::size_t corner_shape_count(const CornerSet& set) {
  std::set<CellCorners> shapes;
  for (const Choice& choice : set.choices) shapes.insert(choice.corners);
  return shapes.size();
}

}  // namespace

CornerSet read_wang_set(Node wang_set, const Tileset& tileset, const std::vector<Terrain>& terrains) {
  CornerSet set{.tileset = tileset.id, .kind = kind_of_set(wang_set).value()};
  for (const Terrain& terrain : terrains) set.terrains.push_back(terrain.id);
  set.choices = upright_choices(wang_set, tileset, set);
  add_flipped_choices(set.choices, wang_set.parent().parent().child("transformations"));
  std::multimap<CellCorners, Choice> by_corners;  // Equal keys keep their order.
  for (const Choice& choice : set.choices) by_corners.emplace(choice.corners, choice);
  std::ranges::transform(by_corners, set.choices.begin(), [](const auto& entry) { return entry.second; });

  if (set.kind != TerrainKind::blob) return set;
  CornerSet of_corners = without_sides(set);
  return corner_shape_count(of_corners) > WangLookup(set, terrains).shape_count() ? of_corners : set;
}

std::string why_unpaintable(const CornerSet& set, const std::vector<Terrain>& terrains) {
  if (set.choices.empty()) return "none of its tiles is marked with a colour";
  if (set.kind == TerrainKind::corner || WangLookup(set, terrains).shape_count() > 0) return "";
  return "none of its tiles shows one colour on a plain ground, with a probability above 0";
}

std::vector<std::string> missing_shape_warnings(const CornerSet& set, const std::vector<Terrain>& terrains) {
  if (set.kind == TerrainKind::corner) return {};
  const WangLookup lookup(set, terrains);
  const std::size_t shapes = masks_of(set.kind).size();
  std::vector<std::string> warnings;
  for (const Terrain& terrain : terrains) {
    const std::size_t missing = lookup.missing_shapes(terrain.id);
    if (lookup.pick(terrain.id, full_mask_of(set.kind), 0) == no_tile) {
      warnings.push_back(
          fmt::format("The terrain {} shows nothing, since no tile has it alone on its set's ground.",
                      quote(terrain.name)));
    } else if (missing > 0) {
      warnings.push_back(
          fmt::format("The terrain {} has no tile for {} of its {} shapes. The likest tiles stand in.",
                      quote(terrain.name), missing, shapes));
    }
  }
  return warnings;
}

}  // namespace cotile::tiled
