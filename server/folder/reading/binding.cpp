#include "server/folder/reading/binding.hpp"

#include "common/edits/data/value_checks.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/merge/translation.hpp"
#include "server/folder/writing/baking.hpp"
#include "server/folder/writing/library_files.hpp"

namespace cotile::folder {
namespace {

constexpr std::uint32_t first_sprite_number = first_baked_number - (1U << 16U);

// These two attributes change with every new object or layer, and the file's record has them.
std::string without_counters(const std::string& extras) {
  tiled::Document document;
  const tiled::Node node = document.append_child("map");
  tiled::add_extras(node, extras);
  tiled::discard(node, {"nextlayerid", "nextobjectid"});
  return tiled::extras_of(node);
}

std::uint32_t number_in_map(std::uint32_t number, const ReadVersion& read, const Outline& outline,
                            const FormerColumns& former) {
  const Tileset& in_file = *tileset_of(read.import.map.outline.tilesets, Tile{number});
  const std::uint32_t index = number - in_file.first;
  const Use& use = read.tilesets.at(in_file.id);
  if (use.kind() != Use::OWN)
    return (use.kind() == Use::BAKED ? first_baked_number : first_sprite_number) + index;
  const Tileset* own = outline.find(TilesetId{use.id()});
  if (own == nullptr) return lost_tile_number;
  const auto place =
      index_in_same_place(*own, index, former.contains(own->id) ? former.at(own->id) : own->columns);
  return place ? own->first + *place : lost_tile_number;
}

void bind_layers(Translation& translation, const Outline& file, stored::FileRecord& record,
                 const Contents& contents) {
  const OutlineEntries& entries = contents.outline_record().layers();
  std::map<std::uint32_t, std::uint32_t> ids;
  std::set<std::uint32_t> taken;
  for (const OutlineEntry& entry : entries) taken.insert(entry.id());
  for (const auto& [id, in_file] : record.layers()) taken.insert(ids[in_file] = id);
  for (const Layer& layer : file.layers) {
    std::uint32_t id = ids[raw(layer.id)];
    const OutlineEntry* known = entry_with_id(entries, id);
    if (id == 0 || (known != nullptr && known->kind() != static_cast<v1::Layer::Kind>(layer.kind))) {
      record.mutable_layers()->erase(id);
      id = taken.contains(raw(layer.id)) ? *taken.rbegin() + 1 : raw(layer.id);
      taken.insert(id);
      (*record.mutable_layers())[id] = raw(layer.id);
    }
    translation.layers[layer.id] = LayerId{id};
  }
}

void bind_objects(Translation& translation, const Map& file, stored::FileRecord& record,
                  const Contents& contents) {
  constexpr std::uint64_t stride = std::uint64_t{1} << 40U;
  for (const auto& [id, in_file] : record.objects()) translation.objects[ObjectId{in_file}] = ObjectId{id};
  for (const auto& [in_file, object] : file.scenery.objects()) {
    if (translation.objects.contains(in_file)) continue;
    ObjectId id = in_file;
    while (contents.has_used(id) || record.objects().contains(raw(id))) id = ObjectId{raw(id) + stride};
    (*record.mutable_objects())[raw(translation.objects[in_file] = id)] =
        static_cast<std::uint32_t>(raw(in_file));
  }
}

// An isometric file's pixels depend on its size, and the map's do not.
ExactPoint align_origin(Outline& file, const Outline& map) {
  if (!file.isometric_origin || !map.isometric_origin) return {};
  const Pixel own = *std::exchange(file.isometric_origin, map.isometric_origin);
  const ExactPoint shift{static_cast<double>(map.isometric_origin->x - own.x),
                         static_cast<double>(map.isometric_origin->y - own.y)};
  for (Layer& layer : file.layers) {
    if (layer.kind != LayerKind::image) continue;
    layer.style.offset_x += shift.x;
    layer.style.offset_y += shift.y;
  }
  return shift;
}

void turn_into_sprite(Object& object, const stored::FileRecord& record) {
  const std::uint32_t number = number_of(object.tile);
  if (number < first_sprite_number || number == lost_tile_number) return;
  if (std::cmp_greater_equal(number - first_sprite_number, record.sprites_size()))
    throw FormatError("An object shows a tile of cotile's terrain. Those can go only on tile layers.");
  object.sprite = SpriteId{record.sprites(static_cast<int>(number - first_sprite_number))};
  object.tile = no_tile;
}

void check_cells(const Map& map, const stored::FileRecord& record) {
  for (const auto& [grid, tiles] : map.tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) {
      for (const Override& placed : chunk->overrides()) {
        const std::uint32_t number = number_of(placed.tile);
        const bool is_baked = std::cmp_less(number - first_baked_number, record.baked_size());
        if (number >= first_sprite_number && number != lost_tile_number && !is_baked)
          throw FormatError(
              "A cell shows one of cotile's sprites, or a blank tile of its terrain. Place sprites as "
              "objects.");
      }
    }
  }
}

}  // namespace

ReadVersion read_version(FileVersion version, FileReader& reader, const Folder& folder,
                         const stored::FileRecord& record, const Contents& contents) {
  ReadVersion read{.import = reader.read_map(folder, version.path, version.bytes)};
  read.version = std::move(version);
  read.import.map.outline.types = contents.map().outline.types;
  give_members_their_types(read.import.map);
  std::vector<Use> unmatched(record.tilesets().begin(), record.tilesets().end());
  for (const Tileset& tileset : read.import.map.outline.tilesets) {
    const tiled::TilesetOrigin& origin = read.import.tilesets.at(tileset.id);
    Use& use = read.tilesets[tileset.id];
    use.set_first_gid(origin.first_gid);
    use.set_source(origin.source);
    if (origin.source.empty()) use.set_name(tileset.name);
    const std::optional<std::string> path =
        origin.source.empty() ? std::nullopt : folder.find(origin.file.generic_string());
    const auto known = std::ranges::find_if(unmatched, [&](const Use& other) {
      return other.source() == use.source() && other.name() == use.name();
    });
    const Tileset* own = nullptr;
    if (path) {
      own = tileset_with_link(contents, folder.read(*path)->record().link());
    } else if (known != unmatched.end()) {
      use.set_kind(known->kind());
      own = contents.map().outline.find(TilesetId{known->id()});
      unmatched.erase(known);
    }
    if (own != nullptr) use.set_id(raw(own->id));
  }
  return read;
}

FormerColumns former_columns(const ReadVersion& read, const Outline& outline) {
  FormerColumns former;
  for (const auto& [id, use] : read.tilesets) {
    const Tileset* own = outline.find(TilesetId{use.id()});
    if (own == nullptr || own->columns == 0 || own->former.empty() || !read.version.tileset_text) continue;
    const std::optional<std::string> bytes =
        use.source().empty() ? read.version.bytes
                             : read.version.tileset_text(read.import.tilesets.at(id).file.generic_string());
    if (!bytes) continue;
    tiled::TextFile text(*bytes);
    std::int64_t columns = text.root.number_of("columns");
    for (const tiled::TextNode* embedded : items_of(text.root, "tileset", "tilesets")) {
      if (embedded->number_of("firstgid") == use.first_gid()) columns = embedded->number_of("columns");
    }
    // A file may also declare a number that was never right.
    if (columns > 0 && columns != own->columns &&
        std::ranges::count(own->former, columns, &TileNumbering::columns) > 0)
      former[own->id] = static_cast<std::int32_t>(columns);
  }
  return former;
}

BoundMap bound_to_map(const ReadVersion& read, stored::FileRecord& record, const Contents& contents) {
  const Outline& outline = contents.map().outline;
  const FormerColumns former = former_columns(read, outline);
  Translation translation{
      .tile_number = [&](std::uint32_t number) { return number_in_map(number, read, outline, former); }};
  bind_layers(translation, read.import.map.outline, record, contents);
  bind_objects(translation, read.import.map, record, contents);

  BoundMap bound{translated(read.import.map, translation, outline)};
  Map& map = bound.map;
  check_cells(map, record);
  map.outline.extras = without_counters(map.outline.extras);
  const ExactPoint shift = align_origin(map.outline, outline);
  std::vector<Object> objects;
  for (const auto& [id, object] : map.scenery.objects()) objects.push_back(*object);
  std::ranges::sort(objects, {}, &Object::order);
  for (Object& object : objects) {
    bound.order[object.layer].push_back(object.id);
    object.order = 0;
    object.x += shift.x;
    object.y += shift.y;
    turn_into_sprite(object, record);
    const ObjectId id = object.id;
    map.scenery.replace(id, std::make_shared<const Object>(std::move(object)));
  }
  return bound;
}

}  // namespace cotile::folder
