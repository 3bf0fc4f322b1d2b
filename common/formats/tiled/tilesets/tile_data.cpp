#include "common/formats/tiled/tilesets/tile_data.hpp"

#include <algorithm>
#include <vector>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/objects.hpp"

namespace cotile::tiled {
namespace {

// A tile's shapes are measured in plain pixels, whatever the map's projection.
const Outline& pixel_grid() {
  static const Outline grid{.tile = {1, 1}};
  return grid;
}

TileInfo take_tile_info(Node tile) {
  TileInfo info{.data = take_data(tile)};
  for (const Node frame : tile.child("animation").children("frame"))
    info.animation.push_back({frame.attribute("tileid").as_uint(), frame.attribute("duration").as_uint()});
  tile.remove_child("animation");
  Node group = tile.child("objectgroup");
  for (const Node shape : children(group, "object")) {
    info.collision.push_back(read_object(shape, std::nullopt, {&pixel_grid()}));
    group.remove_child(shape);
  }
  return info;
}

void write_tile_info(Node tile, const TileInfo& info) {
  write_data(tile, info.data);
  std::uint64_t last_id = 0;
  for (const Object& shape : info.collision) last_id = std::max(last_id, raw(shape.id) % id_max);
  for (const Object& shape : info.collision) {
    const Node node = child_or_new(tile, "objectgroup").append_child("object");
    const bool has_id = shape.id != ObjectId{} && raw(shape.id) < id_max;
    set_number(node, "id", static_cast<double>(has_id ? raw(shape.id) : ++last_id));
    write_object(node, shape, std::nullopt, {&pixel_grid()});
  }
  for (const AnimationFrame frame : info.animation) {
    const Node node = child_or_new(tile, "animation").append_child("frame");
    set_number(node, "tileid", frame.index);
    set_number(node, "duration", frame.duration_ms);
  }
}

// Those that the import made terrains of, in the order of the tileset's corner sets.
std::vector<Node> painted_colours(Node tileset) {
  std::vector<Node> colours = descendants(tileset, "wangcolor");
  std::erase_if(colours, [](Node colour) { return colour.attribute(note::terrain).empty(); });
  return colours;
}

// The image may have changed size since the extras were read.
void renumber_extras(Node node, const Tileset& tileset) {
  const std::int32_t columns = tileset.extras_columns != 0 ? tileset.extras_columns : tileset.columns;
  for (const auto& [element, name] :
       {std::pair{"tile", "id"}, {"wangtile", "tileid"}, {"wangset", "tile"}, {"wangcolor", "tile"}}) {
    for (const Node holder : descendants(node, element)) {
      if (holder.attribute(name).as_int(-1) < 0) continue;
      if (const auto index = index_in_same_place(tileset, holder.attribute(name).as_uint(), columns)) {
        set_number(holder, name, *index);
      } else if (std::string_view(name) == "tile") {
        set_number(holder, name, -1);
      } else if (!tileset.former.empty()) {
        holder.parent().remove_child(holder);
      }
    }
  }
}

// Wang colours keep the file's names unless a terrain was renamed. Then all take their terrains' names, so
// that they stay unique.
void write_colours(Node node, const Tileset& tileset, const Outline& outline) {
  std::vector<TerrainId> ids;
  for (const CornerSet& set : outline.corner_sets) {
    if (set.tileset == tileset.id) ids.insert(ids.end(), set.terrains.begin(), set.terrains.end());
  }
  const std::vector<Node> colours = painted_colours(node);
  std::map<Node, std::string> names;
  bool any_renamed = false;
  for (std::size_t index = 0; index < std::min(ids.size(), colours.size()); ++index) {
    const Terrain* terrain = outline.find(ids[index]);
    if (terrain == nullptr) continue;
    write_data(colours[index], terrain->data);
    names[colours[index]] = terrain->name;
    any_renamed = any_renamed || terrain->name != colours[index].attribute(note::given_name).value();
  }
  if (!any_renamed) return;
  for (const auto& [colour, name] : names) set_text(colour, "name", name);
}

}  // namespace

std::map<std::uint32_t, Node> tile_elements(Node tileset) {
  std::map<std::uint32_t, Node> tiles;
  for (const Node tile : tileset.children("tile")) tiles[tile.attribute("id").as_uint()] = tile;
  return tiles;
}

void take_tile_data(Node node, Tileset& tileset, Outline& outline) {
  tileset.data = take_data(node);
  for (const auto& [index, tile] : tile_elements(node)) {
    if (TileInfo info = take_tile_info(tile); info != TileInfo{}) tileset.tiles[index] = std::move(info);
    if (tile.first_child().empty() && tile.first_attribute() == tile.last_attribute())
      node.remove_child(tile);
  }
  for (const Node colour : painted_colours(node)) {
    const auto id = static_cast<TerrainId>(colour.attribute(note::terrain).as_uint());
    const auto terrain = std::ranges::find(outline.terrains, id, &Terrain::id);
    if (terrain != outline.terrains.end()) terrain->data = take_data(colour);
    for (CornerSet& set : outline.corner_sets) {
      if (std::ranges::count(set.terrains, id) > 0) set.tileset = tileset.id;
    }
  }
}

void write_tile_data(Node node, const Tileset& tileset, const Outline& outline) {
  renumber_extras(node, tileset);
  write_data(node, tileset.data);
  std::map<std::uint32_t, Node> tiles = tile_elements(node);
  for (const auto& [index, info] : tileset.tiles) tiles.try_emplace(index);
  for (const auto& [index, picture] : tileset.pictures) tiles.try_emplace(index);
  for (auto& [index, tile] : tiles) {
    tile = tile.empty() ? node.append_child("tile") : node.append_move(tile);
    set_number(tile, "id", index);
    if (const auto info = tileset.tiles.find(index); info != tileset.tiles.end())
      write_tile_info(tile, info->second);
  }
  node.append_move(node.child("wangsets"));
  write_colours(node, tileset, outline);
}

}  // namespace cotile::tiled
