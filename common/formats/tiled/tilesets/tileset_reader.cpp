#include "common/formats/tiled/tilesets/tileset_reader.hpp"

#include <algorithm>
#include <iterator>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/tilesets/automapping.hpp"
#include "common/formats/tiled/tilesets/old_terrain.hpp"
#include "common/formats/tiled/tilesets/sheet_tileset.hpp"
#include "common/formats/tiled/tilesets/tile_data.hpp"
#include "common/formats/tiled/tilesets/wang.hpp"
#include "common/formats/tiled/tilesets/wang_reader.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

constexpr std::int32_t picture_side_max = 16'384;
constexpr std::uint32_t flip_bits = tile_flip_x | tile_flip_y | tile_flip_diagonal;

// Only Tiled 1.9 wrote "class" for "type".
void respell_class(Node node) {
  if (node.attribute("type").empty()) node.attribute("class").set_name("type");
}

// Uses the image's real size, whatever the file declares.
void read_grid(Tileset& tileset, const KeptImage& image) {
  cut_grid(tileset, image.id, image.size);
  if (tileset.count == 0) {
    throw Fault(
        "The image of the tileset {} is {}x{} pixels, which holds no tile of {}x{}. Check the image and the "
        "tile size.",
        quote(tileset.name), image.size.width, image.size.height, tileset.tile.width, tileset.tile.height);
  }
}

Tileset take_measures(Node node) {
  Tileset tileset{.name = one_line(take_text(node, "name"), name_bytes_max),
                  .tile = {take_integer(node, "tilewidth", 0, 0, picture_side_max),
                           take_integer(node, "tileheight", 0, 0, picture_side_max)},
                  .margin = take_integer(node, "margin", 0, 0, picture_side_max),
                  .spacing = take_integer(node, "spacing", 0, 0, picture_side_max)};
  const Node offset = node.child("tileoffset");
  tileset.offset = {take_integer(offset, "x", 0, -picture_side_max, picture_side_max),
                    take_integer(offset, "y", 0, -picture_side_max, picture_side_max)};
  node.remove_child(offset);
  node.remove_child("editorsettings");
  discard(node, {"firstgid", "source", "version", "tiledversion", "tilecount", "columns"});
  return tileset;
}

std::vector<Node> wang_sets_in(Node tileset) {
  return children(tileset.child("wangsets"), "wangset");
}

}  // namespace

void TilesetReader::read(Node map, const Path& file) {
  map_folder_ = file.parent_path();
  std::multimap<std::uint32_t, Node> references;
  for (const Node reference : map.children("tileset"))
    references.emplace(take_integer(reference, "firstgid", 0, 1, tile_number_max), reference);
  for (const auto& [first_gid, reference] : references) {
    by_first_gid_[first_gid] = add(reference, file, first_gid);
    map.remove_child(reference);
  }
}

// Tiles keep their numbers, unless an image has grown into those of the next tileset.
std::size_t TilesetReader::add(Node reference, const Path& file, std::uint32_t first_gid) {
  if (entries_.size() == map_tilesets_max)
    throw Fault("It has more than {} tilesets, which is the limit. Remove unused ones.", map_tilesets_max);
  Entry& entry = entries_.emplace_back();
  entry.is_external = !reference.attribute("source").empty();
  entry.file = entry.is_external ? resolve(file, reference.attribute("source").value()) : file;
  entry.origin = {.first_gid = first_gid,
                  .source = reference.attribute("source").value(),
                  .file = entry.is_external ? entry.file : Path(),
                  .is_listed = is(reference.parent(), "map")};
  const Node node = load(entry, reference);

  Tileset tileset = in_file(entry.file, [&] {
    Tileset measured = take_measures(node);
    if (const std::optional<KeptImage> image = take_image(node, entry)) read_grid(measured, *image);
    for (const Node tile : node.children("tile")) read_tile(measured, entry, tile);
    modernise_terrain(node);
    resolve_shape_templates(entry);
    return measured;
  });
  if (reading_ == Reading::with_tags) entry.sheet_of = take_tag(node, tag::terrain);

  tileset.id = TilesetId{static_cast<std::uint32_t>(entries_.size())};
  tileset.first = first_gid;
  if (!outline_.tilesets.empty()) {
    const Tileset& last = outline_.tilesets.back();
    tileset.first = std::max(first_gid, last.first + std::max(last.count, 1U));
  }
  if (tileset.first + tileset.count > tile_number_max)
    throw Fault("Its tilesets have more than {} tiles, which is the limit. Remove unused ones.",
                tile_number_max);
  outline_.tilesets.push_back(std::move(tileset));
  return entries_.size() - 1;
}

Node TilesetReader::load(Entry& entry, Node reference) {
  if (!entry.is_external) return entry.rest.append_copy(reference);
  const bool is_built_in = is_automapping_tileset(entry.origin.source);
  const Path from_map = entry.file.lexically_relative(map_folder_);
  if (const Node root = is_built_in ? Node() : sources_.find(entry.file, "tileset")) {
    const Node node = entry.rest.append_copy(root);
    const auto is_file = [](Node child) {
      return std::string_view(child.attribute("type").value()) == "file";
    };
    if (node.find_node(is_file)) set_text(node, note::folder, from_map.parent_path().generic_string());
    return node;
  }
  const Node node = entry.rest.append_child("tileset");
  set_text(node, note::source, is_built_in ? entry.origin.source : from_map.generic_string());
  set_text(node, "name", valid_text(entry.file.stem().string()));
  if (is_built_in) {
    put_automapping_tileset(node);
  } else {
    entry.missing = entry.file;
    sources_.warn(
        fmt::format("The tileset {} is missing. Nothing uses it, so the map only keeps its reference.",
                    quote(from_map.generic_string())));
  }
  return node;
}

std::optional<KeptImage> TilesetReader::take_image(Node owner, Entry& entry) {
  std::optional<Path> missing;
  std::optional<KeptImage> image = sources_.take_image(owner, entry.file, &missing);
  if (!missing) return image;
  entry.missing = missing;
  const std::string from_map = missing->lexically_relative(map_folder_).generic_string();
  set_text(owner.child("image"), "source", from_map);
  sources_.warn(fmt::format("The image {} is missing. Nothing uses it, so the map only keeps its reference.",
                            quote(from_map)));
  return std::nullopt;
}

void TilesetReader::read_tile(Tileset& tileset, Entry& entry, Node tile) {
  respell_class(tile);
  if (!tileset.image.empty()) {
    tile.remove_child("image");
    return;
  }
  const std::optional<KeptImage> image = take_image(tile, entry);
  if (!image) return;
  const std::uint32_t id = std::min(tile.attribute("id").as_uint(), tile_number_max);
  const PixelRect whole{0, 0, image->size.width, image->size.height};
  const PixelRect part{take_integer(tile, "x", 0, 0, whole.width - 1),
                       take_integer(tile, "y", 0, 0, whole.height - 1),
                       take_integer(tile, "width", whole.width, 1, picture_side_max),
                       take_integer(tile, "height", whole.height, 1, picture_side_max)};
  const TilePicture& picture = tileset.pictures[id] = {image->id, intersection(part, whole)};
  tileset.count = std::max(tileset.count, id + 1);
  tileset.tile = {std::max(tileset.tile.width, picture.source.width),
                  std::max(tileset.tile.height, picture.source.height)};

  if (reading_ != Reading::with_tags) return;
  if (const std::optional<std::string> name = take_tag(tile, tag::sprite)) {
    const SpriteId sprite{static_cast<std::uint32_t>(outline_.sprites.size() + 1)};
    outline_.sprites.push_back({sprite, sprite_names_.claim(*name, "sprite"), picture.image, picture.source});
    entry.sprites[id] = sprite;
  }
}

void TilesetReader::resolve_shape_templates(const Entry& entry) {
  for (const Node shape : descendants(entry.node(), "object")) {
    respell_class(shape);
    const std::string reference = take_text(shape, "template");
    if (reference.empty()) continue;
    const Path file = resolve(entry.file, reference);
    if (const Node root = sources_.find(file, "template")) {
      apply_template(shape, root.child("object"));
      discard(shape, {"gid"});
    } else {
      sources_.warn(
          fmt::format("The template {} is missing, so collision shapes lack what it would give them.",
                      quote(file.generic_string())));
    }
  }
}

Tile TilesetReader::use(std::size_t index, std::uint32_t id) {
  const Tileset& tileset = outline_.tilesets[index];
  if (tileset.has(id)) {
    entries_[index].used.insert(id);
    return Tile{tileset.first + id};
  }
  if (const std::optional<Path>& missing = entries_[index].missing)
    throw missing_file(missing == entries_[index].file ? "tileset" : "image", *missing);
  sources_.warn(fmt::format("Tiles that the tileset {} does not have were left out.", quote(tileset.name)));
  return no_tile;
}

Tile TilesetReader::use(std::uint32_t gid) {
  const std::uint32_t number = gid & tile_number_max;
  if (number == 0) return no_tile;
  const auto next = by_first_gid_.upper_bound(number);
  if (next == by_first_gid_.begin()) {
    sources_.warn("Tiles that are in no tileset were left out.");
    return no_tile;
  }
  const auto [first_gid, index] = *std::prev(next);
  const Tile tile = use(index, number - first_gid);
  const bool is_hexagonal = outline_.stagger && outline_.stagger->hexagonal;
  return tile == no_tile ? no_tile
                         : Tile{raw(tile) | (gid & (is_hexagonal ? flip_bits | tile_turn_120 : flip_bits))};
}

// A template numbers the tiles of its own tileset, which the map need not list.
Tile TilesetReader::use_in_template(Node root, const Path& file, std::uint32_t gid) {
  const Node reference = root.child("tileset");
  if (reference.attribute("source").empty())
    throw Fault("The template {} has a tile but names no tileset file. Save it again from Tiled.",
                quote(file.generic_string()));
  const Path source = resolve(file, reference.attribute("source").value());
  const auto listed = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.is_external && entry.file == source; });
  const std::size_t index = listed == entries_.end() ? add(reference, file, 1)
                                                     : static_cast<std::size_t>(listed - entries_.begin());
  return use(index, (gid & tile_number_max) - reference.attribute("firstgid").as_uint(1));
}

std::size_t TilesetReader::tileset_index(Tile tile) const {
  return static_cast<std::size_t>(tileset_of(outline_.tilesets, tile) - outline_.tilesets.data());
}

std::optional<ObjectArt> TilesetReader::use_object_art(Node object, const Path& file) {
  respell_class(object);
  const std::uint32_t own_gid = object.attribute("gid").as_uint();
  Tile tile = use(own_gid & tile_number_max);
  if (const std::string reference = take_text(object, "template"); !reference.empty()) {
    const Path template_file = resolve(file, reference);
    const Node root = sources_.open(template_file, "template");
    respell_class(root.child("object"));
    Document copy;
    const Node defaults = copy.append_copy(root.child("object"));
    prefix_file_properties(defaults, template_file.parent_path().lexically_relative(map_folder_));
    apply_template(object, defaults);
    const std::uint32_t gid = object.attribute("gid").as_uint();
    if (own_gid == 0 && gid != 0) tile = use_in_template(root, template_file, gid);
  }
  if (tile == no_tile) return std::nullopt;

  const Tileset& tileset = outline_.tilesets[tileset_index(tile)];
  const Entry& entry = entries_[tileset_index(tile)];
  const PixelRect source = picture_of(tileset, tile).source;
  const auto sprite = entry.sprites.find(raw(tile) - tileset.first);
  return ObjectArt{.tile = tile,
                   .sprite = sprite == entry.sprites.end() ? no_sprite : sprite->second,
                   .size = {source.width, source.height},
                   .offset = tileset.offset,
                   .anchor = anchor_of(entry.node(), outline_)};
}

// The Wang sets whose terrains fit in `room`. Sets that the map uses get priority.
std::set<Node> TilesetReader::sets_that_fit(std::size_t room) {
  std::multimap<bool, Node, std::greater<>> by_use;
  for (const Entry& entry : entries_) {
    if (entry.sheet_of) continue;
    const auto is_used = [&](Node tile) {
      return is(tile, "wangtile") && entry.used.contains(tile.attribute("tileid").as_uint());
    };
    for (const Node set : wang_sets_in(entry.node())) by_use.emplace(!set.find_child(is_used).empty(), set);
  }
  std::set<Node> fitting;
  for (const auto& [is_used, set] : by_use) {
    const std::size_t colours = children(set, "wangcolor").size();
    if (colours <= room) {
      room -= colours;
      fitting.insert(set);
    } else {
      warn_of_unpaintable(set, fmt::format("a map holds {} terrains", raw(last_terrain)));
    }
  }
  return fitting;
}

void TilesetReader::warn_of_unpaintable(Node set, std::string_view cause) {
  sources_.warn(fmt::format("The Wang set {} cannot be painted with, since {}. Its tiles are kept.",
                            quote(set.attribute("name").value()), cause));
}

void TilesetReader::add_wang_terrains(Node node, const Tileset& tileset) {
  if (!kind_of_set(node)) return warn_of_unpaintable(node, "its type is none of corner, edge and mixed");
  const std::vector<Node> colours = children(node, "wangcolor");
  std::vector<Terrain> terrains(colours.size());
  for (std::size_t index = 0; index < terrains.size(); ++index)
    terrains[index].id = static_cast<TerrainId>(outline_.terrains.size() + index + 1);
  CornerSet set = read_wang_set(node, tileset, terrains);
  if (const std::string cause = why_unpaintable(set, terrains); !cause.empty())
    return warn_of_unpaintable(node, cause);

  auto terrain = terrains.begin();
  for (const Node colour : colours) {
    const std::string_view own_name = trimmed(colour.attribute("name").value());
    terrain->name =
        terrain_names_.claim(own_name.empty() ? node.attribute("name").value() : own_name, "terrain");
    terrain->sheet.kind = set.kind;
    set_number(colour, note::terrain, raw(terrain->id));
    set_text(colour, note::given_name, terrain->name);
    outline_.terrains.push_back(*terrain++);
  }
  for (const std::string& warning : missing_shape_warnings(set, terrains)) sources_.warn(warning);
  outline_.corner_sets.push_back(std::move(set));
}

SheetNumbers TilesetReader::add_terrains() {
  std::map<std::size_t, Sheet> sheets;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    if (entry.sheet_of && sheets.size() < raw(last_terrain)) {
      Sheet sheet = read_sheet(entry.node(), outline_.tilesets[index]);
      if (!sheet.tiles.empty()) sheets[index] = std::move(sheet);
    }
    if (!sheets.contains(index)) entry.sheet_of.reset();
  }

  const std::set<Node> fitting = sets_that_fit(raw(last_terrain) - sheets.size());
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    for (const Node set : wang_sets_in(entries_[index].node())) {
      if (fitting.contains(set)) add_wang_terrains(set, outline_.tilesets[index]);
    }
  }

  SheetNumbers numbers;
  for (auto& [index, sheet] : sheets) {
    // A corner set's terrain may have been given a sheet since.
    const std::string& name = *entries_[index].sheet_of;
    const auto of_set = std::ranges::find(outline_.terrains, name, &Terrain::name);
    Terrain terrain{of_set == outline_.terrains.end() ? no_terrain : of_set->id, name, std::move(sheet),
                    take_data(entries_[index].node().child("wangsets").child("wangset").child("wangcolor"))};
    if (terrain.id == no_terrain || numbers.contains(terrain.id)) {
      terrain.id = static_cast<TerrainId>(outline_.terrains.size() + 1);
      terrain.name = terrain_names_.claim(terrain.name, "terrain");
    }
    std::erase_if(outline_.terrains, [&](const Terrain& other) { return other.id == terrain.id; });
    numbers[terrain.id] = outline_.tilesets[index].first;
    outline_.terrains.push_back(std::move(terrain));
  }
  return numbers;
}

void TilesetReader::finish(const Map& map) {
  std::set<std::size_t> shown;
  for (const auto& [id, grid] : map.tiles) {
    for (const auto& [position, chunk] : grid.chunks()) {
      for (const Override& placed : chunk->overrides()) {
        if (placed.tile != no_tile) shown.insert(tileset_index(placed.tile));
      }
    }
  }
  for (const auto& [id, object] : map.scenery.objects()) {
    if (object->tile != no_tile) shown.insert(tileset_index(object->tile));
  }
  for (const CornerSet& set : outline_.corner_sets) {
    if (!set.choices.empty()) shown.insert(tileset_index(set.choices.front().tile));
  }

  std::vector<Tileset> kept;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    Tileset& tileset = outline_.tilesets[index];
    const bool is_carrier =
        entry.sheet_of || (!entry.sprites.empty() && entry.sprites.size() == tileset.pictures.size());
    if (is_carrier && !shown.contains(index)) continue;
    if (!entry.sheet_of) {
      take_tile_data(entry.node(), tileset, outline_);
      tileset.extras = extras_of(entry.node());
    }
    kept.push_back(std::move(tileset));
  }
  outline_.tilesets = std::move(kept);
  std::erase_if(outline_.corner_sets,
                [&](const CornerSet& set) { return outline_.find(set.tileset) == nullptr; });
}

std::map<TilesetId, TilesetOrigin> TilesetReader::origins() const {
  std::map<TilesetId, TilesetOrigin> origins;
  for (const Entry& entry : entries_)
    origins.emplace(TilesetId{static_cast<std::uint32_t>(origins.size() + 1)}, entry.origin);
  return origins;
}

}  // namespace cotile::tiled
