#include <algorithm>
#include <memory>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/tiled/tilesets/tileset_reader.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

constexpr std::size_t layers_max = 1'024;

std::optional<LayerKind> kind_of(Node node) {
  if (is(node, "layer")) return LayerKind::tiles;
  if (is(node, "objectgroup")) return LayerKind::scenery;
  if (is(node, "imagelayer")) return LayerKind::image;
  if (is(node, "group")) return LayerKind::group;
  return std::nullopt;
}

void add_layer_nodes(std::vector<Node>& nodes, Node parent) {
  for (const Node child : parent) {
    if (kind_of(child)) nodes.push_back(child);
    if (is(child, "group")) add_layer_nodes(nodes, child);
  }
}

// The rectangle of a chunk or a layer. Empty if the element has none.
CellRect rect_of(Node node) {
  const auto get = [&](const char* name, std::int32_t lowest) {
    const std::int32_t value = take_integer(node, name, 0, lowest, coordinate_max);
    set_number(node, name, value);
    return value;
  };
  return {get("x", -coordinate_max), get("y", -coordinate_max), get("width", 0), get("height", 0)};
}

template <typename Unit>
std::optional<Point<Unit>> take_point_tag(Node map, const char* name, std::int32_t reach) {
  const std::optional<std::string> text = take_tag(map, name);
  if (!text) return std::nullopt;
  const std::vector<std::string_view> fields = split(*text, ',');
  const Point<Unit> point{parsed<std::int32_t>(fields.front()).value_or(reach),
                          parsed<std::int32_t>(fields.back()).value_or(reach)};
  if (!Rect<Unit>{-reach, -reach, 2 * reach, 2 * reach}.contains(point))
    throw Fault("Its property {} is {}. Give x,y within {} of 0,0, or delete it.", name, quote(*text), reach);
  return point;
}

// The Tiled layers that an export made from one cotile layer. Any other Tiled layer forms a group by itself.
struct LayerParts {
  struct Tags {
    std::optional<std::string> name;
    std::string base;
    std::string background;
    LayerConverter::Hidden hidden;
  };

  Tags tags;
  std::vector<Layer> layers;
  std::vector<Tiles> tiles;  // One for each layer, if they are tile layers.
};

class MapReader {
 public:
  MapReader(Path file, Sources& sources, Reading reading)
      : file_(std::move(file)),
        sources_(sources),
        reading_(reading),
        tilesets_(sources, map_.outline, reading) {}

  TracedImport read() {
    const Node root = sources_.open(file_, "map");
    add_layer_nodes(layer_nodes_, root);
    if (layer_nodes_.size() > layers_max)
      throw Fault("It has {} layers, and the limit is {}. Merge some.", layer_nodes_.size(), layers_max);
    read_header(root);
    tilesets_.read(root, file_);
    number_layers();
    read_layers(root, LayerId{});
    place_objects();

    LayerConverter converter(map_.outline, tilesets_.add_terrains());
    if (reading_ == Reading::without_terrain) converter.read_no_terrain();
    for (LayerParts& parts : layers_) add_joined_layer(std::move(parts), converter);
    tilesets_.finish(map_);
    map_.outline.data = take_data(root);
    map_.outline.extras = extras_of(root);
    return {{std::move(map_), sources_.warnings()}, tilesets_.origins(), sources_.image_files()};
  }

 private:
  void read_header(Node root) {
    Outline& outline = map_.outline;
    const std::string orientation = take_text(root, "orientation");
    const bool is_staggered = orientation == "staggered" || orientation == "hexagonal";
    if (orientation != "orthogonal" && orientation != "isometric" && !is_staggered) {
      throw Fault("Its orientation is {}. Import an orthogonal, isometric, staggered or hexagonal map.",
                  quote(orientation));
    }
    outline.tile = {take_integer(root, "tilewidth", 0, 1, tile_side_max),
                    take_integer(root, "tileheight", 0, 1, tile_side_max)};
    read_bounds(root);
    if (is_staggered) {
      const std::int32_t side = take_integer(root, "hexsidelength", 0, 0, tile_side_max);
      outline.stagger = coordinates_.seen_from_origin({.columns = take_text(root, "staggeraxis") == "x",
                                                       .even = take_text(root, "staggerindex") == "even",
                                                       .hexagonal = orientation == "hexagonal",
                                                       .side = orientation == "hexagonal" ? side : 0});
    }
    const auto apex = take_point_tag<unit::Pixels>(root, tag::apex, static_cast<std::int32_t>(reach_pixels));
    if (orientation == "isometric")
      outline.isometric_origin = apex.value_or(default_isometric_origin(outline));
    discard(root, {"version", "tiledversion", "compressionlevel"});
    root.remove_child("editorsettings");  // It holds a path to export to, which would be wrong elsewhere.
  }

  void read_bounds(Node root) {
    const CellRect declared = rect_of(root);
    discard(root, {"x", "y"});
    coordinates_ = {&map_.outline,
                    take_point_tag<unit::Cells>(root, tag::origin, coordinate_max).value_or(Cell{}),
                    declared.height};
    if (root.attribute("infinite").as_bool()) {
      for (const Node chunk : descendants(root, "chunk")) in_file_ = united(in_file_, rect_of(chunk));
    } else {
      discard(root, {"infinite", "width", "height"});
    }
    if (in_file_.empty()) in_file_ = {0, 0, declared.width, declared.height};

    const CellRect bounds{in_file_.x + coordinates_.origin.x, in_file_.y + coordinates_.origin.y,
                          in_file_.width, in_file_.height};
    if (bounds.empty() || std::max(bounds.width, bounds.height) > map_side_max)
      throw Fault("It is {}x{} cells. Resize it to between 1 and {} a side.", bounds.width, bounds.height,
                  map_side_max);
    if (std::max({-bounds.x, -bounds.y, bounds.right(), bounds.bottom()}) > coordinate_max)
      throw Fault("It reaches more than {} cells from 0,0, which is the limit. Move its contents closer.",
                  coordinate_max);
    const auto tile_layers = std::ranges::count(layer_nodes_, LayerKind::tiles, kind_of);
    if (bounds.area() * tile_layers > exchange_cells_max) {
      throw Fault("It has {} cells over all its layers, and the limit is {}. Shrink it, or merge layers.",
                  bounds.area() * tile_layers, exchange_cells_max);
    }
    map_.outline.bounds = bounds;
  }

  // A layer keeps its id where it can, because variants are picked by it.
  void number_layers() {
    std::set<std::int32_t> taken;
    std::vector<Node> unnumbered;
    for (const Node node : layer_nodes_) {
      const std::int32_t id = node.attribute("id").as_int();
      if (id < 1 || id > id_max || !taken.insert(id).second) unnumbered.push_back(node);
    }
    std::int32_t id = 1;
    for (const Node node : unnumbered) {
      while (!taken.insert(id).second) ++id;
      set_number(node, "id", id);
    }
  }

  // Reads the layers in `parent`, and removes them from it.
  void read_layers(Node parent, LayerId group) {
    for (Node node = parent.first_child(), next; !node.empty(); node = next) {
      next = node.next_sibling();
      if (!kind_of(node)) continue;
      read_layer(node, group);
      parent.remove_child(node);
    }
  }

  void read_layer(Node node, LayerId group) {
    Layer layer{.id = LayerId{node.attribute("id").as_uint()},
                .name = node.attribute("name").value(),
                .kind = *kind_of(node),
                .hidden = !take_flag(node, "visible", true),
                .style = take_style(node, group)};
    const std::size_t index = layer.kind == LayerKind::tiles ? read_tile_layer(node) : start_layer();
    if (layer.kind == LayerKind::scenery) read_objects(node, layer);
    if (layer.kind == LayerKind::image) read_image_layer(node, layer.style);
    if (layer.kind == LayerKind::group) read_layers(node, layer.id);
    discard(node, {"id", "name", "x", "y", "width", "height"});
    take_layer_data(node, layer);
    layers_[index].layers.push_back(std::move(layer));
  }

  static LayerStyle take_style(Node node, LayerId group) {
    LayerStyle style{.group = group,
                     .offset_x = take_number(node, "offsetx", 0, -offset_max, offset_max),
                     .offset_y = take_number(node, "offsety", 0, -offset_max, offset_max),
                     .opacity = std::min(take_number(node, "opacity", 1, 0, opacity_max), 1.0)};
    if (const std::string tint = take_text(node, "tintcolor"); !tint.empty()) style.tint = parse_colour(tint);
    return style;
  }

  std::size_t start_layer() {
    layers_.emplace_back();
    return layers_.size() - 1;
  }

  // Returns the index in layers_ that it was added to.
  std::size_t read_tile_layer(Node node) {
    if (reading_ != Reading::with_tags) {
      layers_.push_back({.tiles = {take_cells(node)}});
      return layers_.size() - 1;
    }
    take_tag(node, tag::terrain);
    const std::optional<std::string> lowest = take_tag(node, tag::part_of);
    const bool joins = !layers_.empty() && !layers_.back().tiles.empty() &&
                       lowest == std::to_string(raw(layers_.back().layers.front().id));
    if (!joins) {
      layers_.push_back(
          {.tags = {take_tag(node, tag::layer),
                    take_tag(node, tag::base).value_or(""),
                    take_tag(node, tag::background).value_or(""),
                    {take_tag(node, tag::corners).value_or(""), take_tag(node, tag::cells).value_or("")}}});
    }
    layers_.back().tiles.push_back(take_cells(node));
    return layers_.size() - 1;
  }

  Tiles take_cells(Node layer) {
    Tiles tiles(static_cast<std::size_t>(in_file_.area()));
    const Node data = layer.child("data");
    if (!data.child("chunk").empty()) {
      for (const Node chunk : data.children("chunk")) read_cells(tiles, data, chunk, rect_of(chunk));
    } else if (!data.first_child().empty()) {
      const CellRect own = rect_of(layer);
      read_cells(tiles, data, data, own.empty() ? in_file_ : own);
    }
    layer.remove_child(data);
    return tiles;
  }

  void read_cells(Tiles& tiles, Node data, Node holder, CellRect rect) {
    cells_read_ += rect.area();
    if (cells_read_ > exchange_cells_max)
      throw Fault("It has more than {} cells over all its layers, which is the limit. Shrink it.",
                  exchange_cells_max);
    const Tiles gids = decode_cells(data, holder, static_cast<std::size_t>(rect.area()), sources_);
    auto gid = gids.begin();
    for_each_point(rect, [&](Cell cell) {
      const Tile tile = tilesets_.use(raw(*gid++));
      if (in_file_.contains(cell)) {
        tiles[index_in(in_file_, cell)] = tile;
      } else if (tile != no_tile) {
        sources_.warn("Tiles beyond the map's edge were left out.");
      }
    });
  }

  void read_image_layer(Node node, LayerStyle& style) {
    if (const std::optional<KeptImage> image = sources_.take_image(node, file_)) {
      style.image = image->id;
      style.image_size = image->size;
    }
    style.repeat_x = take_flag(node, "repeatx", false);
    style.repeat_y = take_flag(node, "repeaty", false);
    // Before Tiled 0.15, x and y were the offset.
    if (style.offset_x == 0) style.offset_x = take_number(node, "x", 0, -offset_max, offset_max);
    if (style.offset_y == 0) style.offset_y = take_number(node, "y", 0, -offset_max, offset_max);
    style.offset_x += coordinates_.image_shift().x;
    style.offset_y += coordinates_.image_shift().y;
  }

  void read_objects(Node node, Layer& layer) {
    const bool is_sorted = take_tag(node, tag::order).has_value();
    layer.style.listed_order = take_text(node, "draworder") == "index" && !is_sorted;
    for (const Node child : children(node, "object")) {
      const std::optional<ObjectArt> art = tilesets_.use_object_art(child, file_);
      Object& object = objects_.emplace_back(read_object(child, art, coordinates_));
      object.layer = layer.id;
      object.order = static_cast<std::uint32_t>(objects_.size());
      node.remove_child(child);
    }
  }

  // Old files have no ids, and merged ones may repeat them.
  void place_objects() {
    std::uint64_t highest = 0;
    for (const Object& object : objects_) highest = std::max(highest, raw(object.id));
    for (Object& object : objects_) {
      if (object.id == ObjectId{} || map_.scenery.find(object.id)) object.id = ObjectId{++highest};
      const ObjectId id = object.id;
      map_.scenery.replace(id, std::make_shared<const Object>(std::move(object)));
    }
  }

  void add_joined_layer(LayerParts parts, const LayerConverter& converter) {
    if (parts.tiles.empty()) return add_layer(std::move(parts.layers.front()));

    Layer whole = parts.layers.front();
    whole.name = parts.tags.name.value_or(whole.name);
    whole.base = terrain_id_of(map_.outline, parts.tags.base, whole.id);
    whole.background = terrain_id_of(map_.outline, parts.tags.background, whole.id);
    const auto is_alike = [&](const Layer& part) {
      return part.style == whole.style && part.data == whole.data && part.hidden == whole.hidden;
    };
    auto grids = converter.to_grids(whole, parts.tiles, parts.tags.hidden);
    if (grids && std::ranges::all_of(parts.layers, is_alike)) {
      map_.tiles.emplace(whole.id, std::move(grids->corners));
      map_.tiles.emplace(cell_grid_of(whole.id), std::move(grids->cells));
      return add_layer(std::move(whole));
    }
    sources_.warn(
        fmt::format("The layers that make up {} were changed after they were exported. They stay apart, so "
                    "that they look the same.",
                    quote(whole.name)));
    for (std::size_t part = 0; part < parts.layers.size(); ++part)
      add_joined_layer({.layers = {parts.layers[part]}, .tiles = {std::move(parts.tiles[part])}}, converter);
  }

  // Games find layers by name, so if a name has to change, the original is kept for exporting.
  void add_layer(Layer layer) {
    const std::string in_file = std::exchange(layer.name, layer_names_.claim(layer.name, "layer"));
    if (layer.name != in_file) {
      Document document;
      const Node rest = document.append_child("layer");
      add_extras(rest, layer.style.extras);
      set_text(rest, note::file_name, in_file);
      set_text(rest, note::given_name, layer.name);
      layer.style.extras = extras_of(rest);
    }
    map_.outline.layers.push_back(std::move(layer));
  }

  // The limit for one layer. Even the most deeply nested groups then add up to less than 32 bits.
  static constexpr double offset_max = 1e6;
  static constexpr double opacity_max = 1.001;  // Single-precision writers overshoot.

  Path file_;
  Sources& sources_;
  Reading reading_;
  Map map_;
  TilesetReader tilesets_;
  FileCoordinates coordinates_;
  CellRect in_file_;  // The bounds, in the file's own coordinates.
  std::vector<Node> layer_nodes_;
  std::vector<LayerParts> layers_;
  std::vector<Object> objects_;
  Names layer_names_;
  std::int64_t cells_read_ = 0;
};

}  // namespace

TracedImport read_map(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep,
                      ImageCache& images, Reading reading) {
  const Path normal = file.lexically_normal();
  Sources sources(read, keep, images);
  return in_file(normal, [&] { return MapReader(normal, sources, reading).read(); });
}

Import import_map(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep) {
  ImageCache images;
  TracedImport traced = read_map(file, read, keep, images, Reading::with_tags);
  return {std::move(traced.map), std::move(traced.warnings)};
}

}  // namespace cotile::tiled
