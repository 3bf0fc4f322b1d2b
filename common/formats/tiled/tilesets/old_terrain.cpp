#include "common/formats/tiled/tilesets/old_terrain.hpp"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "common/formats/tiled/tilesets/wang.hpp"

namespace cotile::tiled {
namespace {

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
  Node set = types.child("terrain").empty() ? Node{} : add_wang_set(tileset, "Terrains", TerrainKind::corner);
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

}  // namespace

void modernise_terrain(Node tileset) {
  for (const Node set : children(tileset.child("wangsets"), "wangset")) modernise_set(set, tileset);
  modernise_terrain_types(tileset);
}

}  // namespace cotile::tiled
