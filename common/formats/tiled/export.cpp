#include <algorithm>
#include <tuple>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/document/json.hpp"
#include "common/formats/tiled/references.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/tiled/tilesets/tileset_writer.hpp"
#include "common/image/png.hpp"
#include "common/view/layers.hpp"

namespace cotile::tiled {
namespace {

struct StringWriter : pugi::xml_writer {
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }

  std::string text;
};

void remove_notes(Node node) {
  for (pugi::xml_attribute attribute = node.first_attribute(), next; !attribute.empty(); attribute = next) {
    next = attribute.next_attribute();
    if (std::string_view(attribute.name()).starts_with(note::prefix)) node.remove_attribute(attribute);
  }
  for (const Node child : node) remove_notes(child);
}

// Ids that fit Tiled's range are kept. Others are wrapped into it, not numbered afresh, so that an object has
// the same id in every export.
std::map<ObjectId, std::int32_t> file_ids(const Map& map) {
  std::map<ObjectId, std::int32_t> ids;
  for (const auto& [id, object] : map.scenery.objects()) {
    if (map.outline.find(object->layer) != nullptr) ids[id] = 0;
  }
  std::map<std::int32_t, std::int32_t> next_to_try;  // For each taken id, where to look for a free one.
  for (auto& [id, in_file] : ids) {
    const auto folded = static_cast<std::int32_t>((raw(id) - 1) % id_max) + 1;
    in_file = folded;
    while (next_to_try.contains(in_file)) in_file = next_to_try.at(in_file);
    next_to_try[in_file] = next_to_try[folded] = (in_file % id_max) + 1;
  }
  return ids;
}

// Tiled sorts objects by their y, which is not their bottom edge if they are rotated or the map is isometric.
bool needs_sorting(const std::vector<const Object*>& objects, const Outline& outline) {
  return std::ranges::any_of(objects, [&](const Object* object) {
    return outline.find(object->sprite) != nullptr &&
           (rounded(object->rotation) != 0 || outline.isometric_origin);
  });
}

class MapWriter {
 public:
  MapWriter(const Map& map, const LoadPng& load, FileSet& files)
      : map_(map),
        outline_(map.outline),
        load_(load),
        tilesets_(outline_, load, files),
        object_ids_(file_ids(map)) {
    for (const Layer& layer : outline_.layers) next_layer_id_ = std::max(next_layer_id_, raw(layer.id) + 1);
    for (const auto& [id, object] : map.scenery.objects()) objects_[object->layer].push_back(object.get());
  }

  void write(Node root) {
    write_header(root);
    tilesets_.write(root);
    LayerConverter converter(outline_, tilesets_.sheet_numbers(), /*renumbers=*/true);
    write_layers(root, LayerId{}, converter);

    std::int32_t next_object_id = std::max(root.attribute("nextobjectid").as_int(), 1);
    for (const auto& [id, in_file] : object_ids_) next_object_id = std::max(next_object_id, in_file + 1);
    set_number(root, "nextobjectid", next_object_id);
    set_number(root, "nextlayerid", std::max(root.attribute("nextlayerid").as_uint(), next_layer_id_));
    remove_notes(root);
  }

 private:
  // An infinite map keeps its coordinates. Any other starts at 0,0, and a tag says where that was.
  void write_header(Node root) {
    Document scratch;
    const Node kept = scratch.append_child("map");
    add_extras(kept, outline_.extras);
    is_infinite_ = kept.attribute("infinite").as_bool();
    const CellRect bounds = outline_.bounds;
    coordinates_ = {&outline_, is_infinite_ ? Cell{} : Cell{bounds.x, bounds.y},
                    kept.attribute("height").as_int(bounds.height)};

    set_text(root, "version", "1.8");
    set_text(root, "orientation", outline_.isometric_origin ? "isometric" : "orthogonal");
    set_text(root, "renderorder", kept.attribute("renderorder").as_string("right-down"));
    set_number(root, "width", kept.attribute("width").as_int(bounds.width));
    set_number(root, "height", coordinates_.rows);
    set_number(root, "tilewidth", outline_.tile.width);
    set_number(root, "tileheight", outline_.tile.height);
    set_number(root, "infinite", is_infinite_ ? 1 : 0);
    for (const char* name : {"nextlayerid", "nextobjectid"})
      set_text(root, name, kept.attribute(name).value());
    add_extras(root, outline_.extras);
    write_data(root, with_file_references(outline_.data));

    if (coordinates_.origin != Cell{}) add_tag(root, tag::origin, fmt::format("{},{}", bounds.x, bounds.y));
    if (const std::optional<Pixel> apex = outline_.isometric_origin;
        apex && *apex != default_isometric_origin(outline_))
      add_tag(root, tag::apex, fmt::format("{},{}", apex->x, apex->y));
  }

  void write_layers(Node parent, LayerId group, LayerConverter& converter) {
    for (const Layer* layer : layers_in(outline_, group)) {
      switch (layer->kind) {
        case LayerKind::tiles:
          write_stack(parent, *layer, converter.to_tiles(*layer, map_));
          break;
        case LayerKind::scenery:
          write_objects(add_layer(parent, "objectgroup", *layer), *layer);
          break;
        case LayerKind::image:
          write_image_layer(parent, *layer);
          break;
        case LayerKind::group:
          write_layers(add_layer(parent, "group", *layer), layer->id, converter);
          break;
      }
    }
  }

  Node add_layer(Node parent, const char* element, const Layer& layer) const {
    const LayerStyle& style = layer.style;
    const Node node = parent.append_child(element);
    set_number(node, "id", raw(layer.id));
    set_text(node, "name", layer.name);
    if (layer.kind == LayerKind::tiles) set_size(node);
    if (layer.hidden) set_text(node, "visible", "0");
    if (style.opacity != 1) set_number(node, "opacity", style.opacity);
    if (style.tint != no_tint) set_text(node, "tintcolor", fmt::format("#{:08x}", style.tint));
    if (rounded(style.offset_x) != 0) set_number(node, "offsetx", rounded(style.offset_x));
    if (rounded(style.offset_y) != 0) set_number(node, "offsety", rounded(style.offset_y));
    if (style.repeat_x) set_text(node, "repeatx", "1");
    if (style.repeat_y) set_text(node, "repeaty", "1");
    if (style.parallax_x != 1) set_number(node, "parallaxx", style.parallax_x);
    if (style.parallax_y != 1) set_number(node, "parallaxy", style.parallax_y);
    add_extras(node, style.extras);
    write_data(node, with_file_references(layer.data));
    if (take_text(node, note::given_name) == layer.name)
      set_text(node, "name", take_text(node, note::file_name));
    return node;
  }

  void set_size(Node node) const {
    set_number(node, "width", outline_.bounds.width);
    set_number(node, "height", outline_.bounds.height);
  }

  void write_stack(Node parent, const Layer& layer, const LayerConverter::Unstacked& stack) {
    for (std::size_t index = 0; index < stack.parts.size(); ++index) {
      Node node = add_layer(parent, "layer", layer);
      const std::string name = node.attribute("name").value();
      name_part(node, stack.parts[index]);
      if (index > 0) {
        set_number(node, "id", next_layer_id_++);
        add_tag(node, tag::part_of, std::to_string(raw(layer.id)));
      } else {
        if (name != node.attribute("name").value()) add_tag(node, tag::layer, name);
        if (const Terrain* base = outline_.find(layer.base)) add_tag(node, tag::base, base->name);
        if (const Terrain* sheet = outline_.find(layer.background))
          add_tag(node, tag::background, sheet->name);
        if (!stack.hidden.corners.empty()) add_tag(node, tag::corners, stack.hidden.corners);
        if (!stack.hidden.cells.empty()) add_tag(node, tag::cells, stack.hidden.cells);
      }
      write_cells(node.append_child("data"), stack.tiles[index]);
    }
  }

  void name_part(Node node, LayerConverter::Part part) const {
    const auto add_to_name = [&](const auto& ending) {
      set_text(node, "name", fmt::format("{} {}", node.attribute("name").value(), ending));
    };
    if (part.kind == LayerConverter::Part::Kind::background) add_to_name("background");
    if (part.kind == LayerConverter::Part::Kind::plain && part.index > 0) add_to_name(part.index + 1);
    if (part.kind >= LayerConverter::Part::Kind::sheet) {
      add_to_name(outline_.terrains[part.index].name);
      add_tag(node, tag::terrain, outline_.terrains[part.index].name);
    }
  }

  // An infinite map is written as one chunk that equals the bounds, so that importing it restores them
  // exactly.
  void write_cells(Node data, const Tiles& tiles) const {
    set_text(data, "encoding", "csv");
    const Node holder = is_infinite_ ? data.append_child("chunk") : data;
    if (is_infinite_) {
      set_number(holder, "x", outline_.bounds.x);
      set_number(holder, "y", outline_.bounds.y);
      set_size(holder);
    }
    holder.text().set(csv_of(tiles, outline_.bounds.width).c_str());
  }

  void write_image_layer(Node parent, Layer layer) {
    layer.style.offset_x -= coordinates_.image_shift().x;
    layer.style.offset_y -= coordinates_.image_shift().y;
    const Node node = add_layer(parent, "imagelayer", layer);
    if (!layer.style.image.empty())
      tilesets_.add_image(node, load_(layer.style.image), layer.style.image_size);
  }

  void write_objects(Node node, const Layer& layer) {
    std::vector<const Object*>& objects = objects_[layer.id];
    const bool is_stacked = std::ranges::any_of(objects, [](const Object* object) { return object->z != 0; });
    const bool by_bottom = !layer.style.listed_order && (is_stacked || needs_sorting(objects, outline_));
    std::ranges::sort(objects, {}, [&](const Object* object) {
      // Rounded to a hundredth, so that objects that were level stay level after exporting and importing.
      const double bottom = by_bottom ? std::round((object->y + object->height) * 100) : 0;
      return std::tuple{object->z, bottom, object->order == 0, object->order, object->id};
    });
    if (layer.style.listed_order || by_bottom) set_text(node, "draworder", "index");
    if (by_bottom && !is_stacked) add_tag(node, tag::order, "bottom edge");
    for (const Object* object : objects) {
      const Node child = node.append_child("object");
      set_number(child, "id", object_ids_.at(object->id));
      write_object(child, with_file_references(*object), tilesets_.art_of(*object), coordinates_);
    }
  }

  // For an Object or CustomData.
  template <typename Holder>
  [[nodiscard]] Holder with_file_references(Holder holder) const {
    replace_references(holder, [&](ObjectId id) {
      const auto in_file = object_ids_.find(id);
      if (in_file != object_ids_.end()) return static_cast<ObjectId>(in_file->second);
      return raw(id) <= id_max ? id : ObjectId{};
    });
    return holder;
  }

  const Map& map_;
  const Outline& outline_;
  const LoadPng& load_;
  TilesetWriter tilesets_;
  std::map<ObjectId, std::int32_t> object_ids_;
  std::map<LayerId, std::vector<const Object*>> objects_;
  FileCoordinates coordinates_;
  bool is_infinite_ = false;
  std::uint32_t next_layer_id_ = 1;
};

std::string xml_of(const Document& document) {
  StringWriter writer;
  writer.text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.print(writer, " ");
  return std::move(writer.text);
}

}  // namespace

FileSet export_map(const Map& map, const std::string& file_name, Syntax syntax, const LoadPng& load) {
  const auto refusal = [&](const std::exception& cause) {
    return FormatError(fmt::format("Cannot export {}. {}", quote(file_name), cause.what()));
  };
  try {
    FileSet files;
    Document document;
    MapWriter(map, load, files).write(document.append_child("map"));
    make_valid(document);
    files[file_name] = syntax == Syntax::json ? json_of(document.document_element()) : xml_of(document);
    if (!map.outline.types.empty()) files[project_file_name] = write_project_file(map.outline.types);
    return files;
  } catch (const Fault& fault) {
    throw refusal(fault);
  } catch (const ImageError& error) {
    throw refusal(error);
  }
}

}  // namespace cotile::tiled
