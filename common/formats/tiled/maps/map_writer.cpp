#include "common/formats/tiled/maps/map_writer.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/document/json.hpp"
#include "common/formats/tiled/references.hpp"
#include "common/formats/tiled/shapes.hpp"
#include "common/map/projection.hpp"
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

const char* orientation_of(const Outline& outline) {
  if (outline.stagger) return outline.stagger->hexagonal ? "hexagonal" : "staggered";
  return outline.isometric_origin ? "isometric" : "orthogonal";
}

void write_stagger(Node root, Stagger stagger) {
  if (stagger.hexagonal) set_number(root, "hexsidelength", stagger.side);
  set_text(root, "staggeraxis", stagger.columns ? "x" : "y");
  set_text(root, "staggerindex", stagger.even ? "even" : "odd");
}

// Tiled sorts objects by their y, which is not their bottom edge if they are rotated or the map is isometric.
bool needs_sorting(const std::vector<const Object*>& objects, const Outline& outline) {
  return std::ranges::any_of(objects, [&](const Object* object) {
    return outline.find(object->sprite) != nullptr &&
           (rounded(object->rotation) != 0 || outline.isometric_origin);
  });
}

bool is_stacked(const std::vector<const Object*>& objects) {
  return std::ranges::any_of(objects, [](const Object* object) { return object->z != 0; });
}

// Rounded to a hundredth, so that objects that were level stay level after exporting and importing.
double bottom_of(const Object* object) {
  return std::round((object->y + object->height) * 100);
}

auto age_of(const Object* object) {
  return std::tuple{object->order == 0, object->order, object->id};
}

}  // namespace

// Many engines draw objects in the order of the file. So those that were placed here go among the imported
// ones by their bottom edge, while the imported ones keep the order that they had.
std::vector<const Object*> listed_objects(const Map& map, const Layer& layer) {
  std::vector<const Object*> objects;
  for (const auto& [id, object] : map.scenery.objects()) {
    if (object->layer == layer.id) objects.push_back(object.get());
  }
  std::ranges::sort(objects, {}, [](const Object* object) { return std::pair(object->z, age_of(object)); });
  if (layer.style.listed_order) return objects;

  const bool sorts_all = is_stacked(objects) || needs_sorting(objects, map.outline);
  const auto placed =
      sorts_all ? objects.begin() : std::ranges::find_if_not(objects, &Object::is_from_a_file);
  std::ranges::sort(placed, objects.end(), {}, [](const Object* object) {
    return std::tuple(object->z, bottom_of(object), age_of(object));
  });
  std::vector<const Object*> listed;
  auto next = placed;
  for (const Object* imported : std::ranges::subrange(objects.begin(), placed)) {
    while (next != objects.end() && bottom_of(*next) < bottom_of(imported)) listed.push_back(*next++);
    listed.push_back(imported);
  }
  listed.insert(listed.end(), next, objects.end());
  return listed;
}

// For an Object or CustomData.
template <typename Holder>
Holder MapWriter::with_file_references(Holder holder) const {
  replace_references(holder, [&](ObjectId id) {
    const auto in_file = object_ids_.find(id);
    if (in_file != object_ids_.end()) return ObjectId{in_file->second};
    return raw(id) <= id_max ? id : ObjectId{};
  });
  return holder;
}

std::uint32_t MapWriter::number_objects(std::uint32_t next) {
  std::vector<const Object*> unnumbered;
  for (const auto& [id, object] : map_.scenery.objects()) {
    if (outline_.find(object->layer) != nullptr && !object_ids_.contains(id))
      unnumbered.push_back(object.get());
  }
  std::ranges::sort(unnumbered, {}, age_of);
  for (const Object* object : unnumbered) object_ids_[object->id] = next++;
  return next;
}

// An infinite map keeps its coordinates. Any other starts at 0,0, and a tag says where that was.
void MapWriter::write_header(Node root) {
  Document scratch;
  const Node kept = scratch.append_child("map");
  add_extras(kept, outline_.extras);
  is_infinite_ = kept.attribute("infinite").as_bool();
  const CellRect bounds = outline_.bounds;
  coordinates_ = {&outline_, is_infinite_ ? Cell{} : Cell{bounds.x, bounds.y},
                  kept.attribute("height").as_int(bounds.height)};

  set_text(root, "version", "1.8");
  set_text(root, "orientation", orientation_of(outline_));
  set_text(root, "renderorder", kept.attribute("renderorder").as_string("right-down"));
  set_number(root, "width", kept.attribute("width").as_int(bounds.width));
  set_number(root, "height", coordinates_.rows);
  set_number(root, "tilewidth", outline_.tile.width);
  set_number(root, "tileheight", outline_.tile.height);
  set_number(root, "infinite", is_infinite_ ? 1 : 0);
  if (outline_.stagger) write_stagger(root, coordinates_.seen_from_origin(*outline_.stagger));
  for (const char* name : {"nextlayerid", "nextobjectid"}) set_text(root, name, kept.attribute(name).value());
  add_extras(root, outline_.extras);
  write_data(root, with_file_references(outline_.data));

  if (coordinates_.origin != Cell{}) add_tag(root, tag::origin, fmt::format("{},{}", bounds.x, bounds.y));
  if (const std::optional<Pixel> apex = outline_.isometric_origin;
      apex && *apex != default_isometric_origin(outline_))
    add_tag(root, tag::apex, fmt::format("{},{}", apex->x, apex->y));
}

void MapWriter::write_layers(Node parent, LayerId group) {
  for (const Layer* layer : layers_in(outline_, group)) {
    switch (layer->kind) {
      case LayerKind::tiles:
        write_tiles(parent, *layer);
        break;
      case LayerKind::scenery:
        write_objects(add_layer(parent, "objectgroup", *layer), *layer);
        break;
      case LayerKind::image:
        write_image_layer(parent, *layer);
        break;
      case LayerKind::group:
        write_layers(add_layer(parent, "group", *layer), layer->id);
        break;
    }
  }
}

Node MapWriter::add_layer(Node parent, const char* element, const Layer& layer) const {
  const LayerStyle& style = layer.style;
  const Node node = parent.append_child(element);
  set_number(node, "id", id_of(layer));
  set_text(node, "name", layer.name);
  if (layer.kind == LayerKind::tiles) {
    set_number(node, "width", outline_.bounds.width);
    set_number(node, "height", outline_.bounds.height);
  }
  if (layer.hidden) set_text(node, "visible", "0");
  if (style.opacity != 1) set_number(node, "opacity", style.opacity);
  if (style.tint != no_tint) set_text(node, "tintcolor", fmt::format("#{:08x}", style.tint));
  if (rounded(style.offset_x) != 0 || rounded(style.offset_y) != 0) {
    // Tiled ignores an image layer's offsety unless it has an offsetx.
    set_number(node, "offsetx", rounded(style.offset_x));
    set_number(node, "offsety", rounded(style.offset_y));
  }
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

void MapWriter::write_image_layer(Node parent, Layer layer) {
  layer.style.offset_x -= coordinates_.image_shift().x;
  layer.style.offset_y -= coordinates_.image_shift().y;
  const Node node = add_layer(parent, "imagelayer", layer);
  if (!layer.style.image.empty()) write_image(node, layer);
}

void MapWriter::write_objects(Node node, const Layer& layer) {
  const std::vector<const Object*> objects = listed_objects(map_, layer);
  const bool is_sorted =
      !layer.style.listed_order && !is_stacked(objects) && needs_sorting(objects, outline_);
  if (layer.style.listed_order || is_stacked(objects) || is_sorted) set_text(node, "draworder", "index");
  if (is_sorted) add_tag(node, tag::order, "bottom edge");
  for (const Object* object : objects) {
    const Node child = node.append_child("object");
    set_number(child, "id", object_ids_.at(object->id));
    write_object(child, with_file_references(*object), art_of(*object), coordinates_);
  }
}

std::string text_of_file(Document& document, Syntax syntax) {
  remove_notes(document.document_element());
  make_valid(document);
  if (syntax == Syntax::json) return json_of(document.document_element());
  StringWriter writer;
  writer.text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.print(writer, " ");
  return std::move(writer.text);
}

}  // namespace cotile::tiled
