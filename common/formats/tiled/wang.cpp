#include "common/formats/tiled/wang.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include <fmt/format.h>

#include "common/formats/tiled/stack.hpp"

namespace cotile::tiled {
namespace {

// Colours from 1, clockwise from the top edge.
using WangId = std::array<std::uint32_t, 8>;

// The index in a WangId of each of a cell's corners.
constexpr std::array<std::size_t, 4> corner_places{7, 1, 5, 3};

constexpr double probability_max = 1e9;
constexpr std::size_t sheet_tiles_max = 4'096;

WangId wang_id_of(Node wang_tile) {
  const std::string_view text = wang_tile.attribute("wangid").value();
  const auto invalid = [&] {
    return Fault("{} is not a Wang id. Save the tileset again from Tiled.", quote(text));
  };
  WangId id{};
  if (text.starts_with("0x")) {
    const auto packed = parsed<std::uint32_t>(text.substr(2), 16);
    if (!packed) throw invalid();
    for (std::size_t place = 0; place < id.size(); ++place) id[place] = (*packed >> (4 * place)) & 15U;
    return id;
  }
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != id.size()) throw invalid();
  std::ranges::transform(fields, id.begin(), [&](std::string_view field) {
    const auto colour = parsed<std::uint8_t>(trimmed(field));
    if (!colour) throw invalid();
    return *colour;
  });
  return id;
}

void add_wang_tile(Node set, std::string_view tile, const WangId& id) {
  const Node wang_tile = set.append_child("wangtile");
  set_text(wang_tile, "tileid", tile);
  set_text(wang_tile, "wangid", fmt::format("{}", fmt::join(id, ",")));
}

Node add_set(Node tileset, std::string_view name) {
  const Node set = child_or_new(tileset, "wangsets").append_child("wangset");
  set_text(set, "name", name);
  set_text(set, "type", "corner");
  set_text(set, "tile", "-1");
  return set;
}

void complete_colour(Node colour) {
  colour.set_name("wangcolor");
  if (colour.attribute("color").empty()) set_text(colour, "color", "#ff0000");
  if (colour.attribute("tile").empty()) set_text(colour, "tile", "-1");
  if (colour.attribute("probability").empty()) set_text(colour, "probability", "1");
}

// Old files list flips tile by tile. Current ones allow them for the whole tileset.
bool take_old_flips(Node wang_tile, Node tileset) {
  bool any = false;
  for (const auto& [old_name, name] :
       {std::pair{"hflip", "hflip"}, {"vflip", "vflip"}, {"dflip", "rotate"}}) {
    if (!take_flag(wang_tile, old_name, false)) continue;
    Node allowed = tileset.child("transformations");
    if (allowed.empty()) allowed = tileset.prepend_child("transformations");
    set_text(allowed, name, "1");
    any = true;
  }
  return any;
}

// Old files number corner and edge colours separately. Current ones number the edge colours after the corner
// ones.
void modernise_set(Node set, Node tileset) {
  const std::vector<Node> corner_colours = children(set, "wangcornercolor");
  const std::vector<Node> edge_colours = children(set, "wangedgecolor");
  for (const Node colour : corner_colours) complete_colour(set.append_move(colour));
  for (const Node colour : edge_colours) complete_colour(set.append_move(colour));
  if (!corner_colours.empty()) set_text(set, "type", edge_colours.empty() ? "corner" : "mixed");
  if (corner_colours.empty() && !edge_colours.empty()) set_text(set, "type", "edge");

  for (const Node wang_tile : children(set, "wangtile")) {
    WangId id = wang_id_of(wang_tile);
    for (std::size_t edge = 0; edge < id.size(); edge += 2) {
      if (id[edge] != 0) id[edge] += static_cast<std::uint32_t>(corner_colours.size());
    }
    if (!take_old_flips(wang_tile, tileset)) add_wang_tile(set, wang_tile.attribute("tileid").value(), id);
    set.remove_child(wang_tile);
  }
}

std::map<std::string_view, std::string_view> wang_tiles_of(Node set) {
  std::map<std::string_view, std::string_view> tiles;
  for (const Node tile : set.children("wangtile"))
    tiles[tile.attribute("tileid").value()] = tile.attribute("wangid").value();
  return tiles;
}

void modernise_terrain_types(Node tileset) {
  const Node types = tileset.child("terraintypes");
  Node set = types.child("terrain").empty() ? Node{} : add_set(tileset, "Terrains");
  for (const Node type : types.children("terrain")) complete_colour(set.append_copy(type));
  tileset.remove_child(types);

  for (const Node tile : tileset.children("tile")) {
    const std::string text = take_text(tile, "terrain");
    const std::vector<std::string_view> fields = split(text, ',');
    if (fields.size() != corner_places.size()) continue;
    WangId id{};
    for (std::size_t corner = 0; corner < fields.size(); ++corner) {
      // No terrain is an empty field, or -1 in JSON.
      if (const auto type = parsed<std::uint8_t>(trimmed(fields[corner])))
        id[corner_places[corner]] = *type + 1U;
    }
    if (id != WangId{}) add_wang_tile(set, tile.attribute("id").value(), id);
  }

  // A tileset may describe the same terrain in both the old and the new way.
  const auto tiles = wang_tiles_of(set);
  const auto repeats = [&](Node other) { return other != set && wang_tiles_of(other) == tiles; };
  if (!set.parent().find_child(repeats).empty()) set.parent().remove_child(set);
}

double probability_of(Node node) {
  const auto probability = parsed<double>(node.attribute("probability").value());
  return std::clamp(probability.value_or(1), 0.0, probability_max);
}

// By tile id, for the tiles that have a <tile> element.
std::map<std::uint32_t, double> tile_probabilities(Node tileset) {
  std::map<std::uint32_t, double> probabilities;
  for (const Node tile : tileset.children("tile"))
    probabilities[tile.attribute("id").as_uint()] = probability_of(tile);
  return probabilities;
}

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

void add_flipped_choices(std::vector<CornerSet::Choice>& choices, Node transformations) {
  std::set<CellCorners> covered;
  for (const CornerSet::Choice& choice : choices) {
    if (choice.weight > 0 && transformations.attribute("preferuntransformed").as_bool())
      covered.insert(choice.corners);
  }
  const std::vector<CornerSet::Choice> upright = choices;
  for (const std::uint32_t flips : allowed_flips(transformations)) {
    for (const CornerSet::Choice& choice : upright) {
      const CellCorners corners = flipped(choice.corners, flips);
      if (!covered.contains(corners))
        choices.push_back({corners, Tile{raw(choice.tile) | flips}, choice.weight});
    }
  }
}

}  // namespace

void modernise_terrain(Node tileset) {
  for (const Node set : children(tileset.child("wangsets"), "wangset")) modernise_set(set, tileset);
  modernise_terrain_types(tileset);
}

std::vector<Node> corner_wang_sets(Node tileset) {
  std::vector<Node> sets;
  std::ranges::copy_if(tileset.child("wangsets").children("wangset"), std::back_inserter(sets), [](Node set) {
    return set.attribute("type").value() == std::string_view("corner") && !set.child("wangtile").empty() &&
           !set.child("wangcolor").empty();
  });
  return sets;
}

CornerSet read_corner_set(Node wang_set, const Tileset& tileset, std::vector<TerrainId> terrains) {
  const std::vector<Node> colours = children(wang_set, "wangcolor");
  const Node node = wang_set.parent().parent();
  const std::map<std::uint32_t, double> probabilities = tile_probabilities(node);

  CornerSet set{.terrains = std::move(terrains)};
  for (const Node wang_tile : wang_set.children("wangtile")) {
    const std::uint32_t index = wang_tile.attribute("tileid").as_uint();
    if (tileset.image.empty() ? !tileset.pictures.contains(index) : index >= tileset.count) continue;
    CornerSet::Choice choice{.tile = Tile{tileset.first + index},
                             .weight = probabilities.contains(index) ? probabilities.at(index) : 1};
    const WangId id = wang_id_of(wang_tile);
    for (std::size_t corner = 0; corner < corner_places.size(); ++corner) {
      const std::uint32_t colour = id[corner_places[corner]];
      if (colour == 0 || colour > colours.size()) continue;
      choice.corners[corner] = set.terrains[colour - 1];
      choice.weight *= probability_of(colours[colour - 1]);
    }
    if (choice.corners != CellCorners{}) set.choices.push_back(choice);
  }
  // Tiled reorders tiles when it saves, and that must not change which variant a cell picks.
  std::ranges::sort(set.choices, {}, &CornerSet::Choice::tile);
  add_flipped_choices(set.choices, node.child("transformations"));
  std::multimap<CellCorners, CornerSet::Choice> by_corners;  // Equal keys keep their order.
  for (const CornerSet::Choice& choice : set.choices) by_corners.emplace(choice.corners, choice);
  std::ranges::transform(by_corners, set.choices.begin(), [](const auto& entry) { return entry.second; });
  return set;
}

Sheet read_sheet(Node node, const Tileset& tileset) {
  Sheet sheet{.image = tileset.image, .tile = tileset.tile};
  if (tileset.image.empty() || tileset.count > sheet_tiles_max) return sheet;
  const std::map<std::uint32_t, double> probabilities = tile_probabilities(node);
  for (std::uint32_t index = 0; index < tileset.count; ++index) {
    const PixelRect source = picture_of(tileset, Tile{tileset.first + index}).source;
    const double weight = probabilities.contains(index) ? probabilities.at(index) : 1;
    sheet.tiles.push_back(
        {.source = {source.x, source.y}, .weight = static_cast<std::uint32_t>(std::ceil(weight))});
  }
  for (const Node wang_tile : node.child("wangsets").child("wangset").children("wangtile")) {
    const std::uint32_t index = wang_tile.attribute("tileid").as_uint();
    const WangId id = wang_id_of(wang_tile);
    for (std::size_t corner = 0; corner < corner_places.size() && index < tileset.count; ++corner) {
      if (id[corner_places[corner]] != 0) sheet.tiles[index].mask |= static_cast<Mask>(1U << corner);
    }
  }
  if (!std::ranges::is_sorted(sheet.tiles, {}, &SheetTile::mask)) sheet.tiles.clear();
  return sheet;
}

void write_sheet_set(Node tileset, const std::string& name, const Sheet& sheet) {
  for (std::size_t index = 0; index < sheet.tiles.size(); ++index) {
    if (sheet.tiles[index].weight == 1) continue;
    const Node tile = tileset.append_child("tile");
    set_text(tile, "id", std::to_string(index));
    set_number(tile, "probability", sheet.tiles[index].weight);
  }
  Node set = add_set(tileset, name);
  const Node colour = set.append_child("wangcolor");
  set_text(colour, "name", name);
  complete_colour(colour);
  for (std::size_t index = 0; index < sheet.tiles.size(); ++index) {
    WangId id{};
    for (std::size_t corner = 0; corner < corner_places.size(); ++corner)
      id[corner_places[corner]] = (sheet.tiles[index].mask >> corner) & 1U;
    if (id != WangId{}) add_wang_tile(set, std::to_string(index), id);
  }
}

}  // namespace cotile::tiled
