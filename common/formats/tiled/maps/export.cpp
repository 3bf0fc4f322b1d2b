#include <algorithm>
#include <utility>

#include "common/edits/entities/outline_draft.hpp"
#include "common/formats/tiled/maps/map_writer.hpp"
#include "common/formats/tiled/stack.hpp"
#include "common/formats/tiled/tilesets/tileset_writer.hpp"
#include "common/image/png.hpp"

namespace cotile::tiled {
namespace {

// Embeds the tilesets, puts the images beside the map, and writes a Tiled layer for each terrain.
class Exporter final : public MapWriter {
 public:
  Exporter(const Map& map, const LoadPng& load, FileSet& files, const Path& folder)
      : MapWriter(map), load_(load), tilesets_(outline_, load, files, folder) {
    number_layers();
  }

  void write(Node root) {
    const std::uint32_t next_object_id = number_objects(keep_ids_that_fit());
    write_header(root);
    tilesets_.write(root);
    converter_.emplace(outline_, tilesets_.sheet_numbers(), /*renumbers=*/true);
    write_layers(root, LayerId{});
    set_number(root, "nextobjectid", next_object_id);
    set_number(root, "nextlayerid", std::max(root.attribute("nextlayerid").as_uint(), next_layer_id_));
  }

 private:
  // Returns the id that Tiled would give next.
  std::uint32_t keep_ids_that_fit() {
    Document scratch;
    const Node kept = scratch.append_child("map");
    add_extras(kept, outline_.extras);
    std::uint32_t next = std::clamp<std::uint32_t>(kept.attribute("nextobjectid").as_uint(), 1, id_max);
    for (const auto& [id, object] : map_.scenery.objects()) {
      if (raw(id) > id_max || outline_.find(object->layer) == nullptr) continue;
      object_ids_[id] = static_cast<std::uint32_t>(raw(id));
      next = std::max(next, object_ids_[id] + 1);
    }
    return next;
  }

  void write_tiles(Node parent, const Layer& layer) override {
    write_stack(parent, layer, converter_->to_tiles(layer, map_));
  }
  void write_image(Node node, const Layer& layer) override {
    tilesets_.add_image(node, load_(layer.style.image), layer.style.image_size);
  }
  [[nodiscard]] std::optional<ObjectArt> art_of(const Object& object) const override {
    return tilesets_.art_of(object);
  }
  // An id that a client chose is huge, so the file gives that layer the next small one.
  void number_layers() {
    for (const Layer& layer : outline_.layers) {
      if (!is_chosen_id(raw(layer.id))) next_layer_id_ = std::max(next_layer_id_, raw(layer.id) + 1);
    }
    for (const Layer& layer : outline_.layers)
      layer_ids_[layer.id] = is_chosen_id(raw(layer.id)) ? next_layer_id_++ : raw(layer.id);
  }

  [[nodiscard]] std::uint32_t id_of(const Layer& layer) const override { return layer_ids_.at(layer.id); }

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
    encode_cells(data, is_infinite_ ? add_chunk(data, outline_.bounds) : data, tiles, outline_.bounds.width);
  }

  const LoadPng& load_;
  TilesetWriter tilesets_;
  std::optional<LayerConverter> converter_;
  std::uint32_t next_layer_id_ = 1;
  std::map<LayerId, std::uint32_t> layer_ids_;
};

}  // namespace

FileSet export_map(const Map& map, const std::string& file_name, Syntax syntax, const LoadPng& load,
                   const Path& folder) {
  const auto refusal = [&](const std::exception& cause) {
    return FormatError(fmt::format("Cannot export {}. {}", quote(file_name), cause.what()));
  };
  try {
    FileSet files;
    Document document;
    Exporter(map, load, files, folder).write(document.append_child("map"));
    files[file_name] = text_of_file(document, syntax);
    if (!map.outline.types.empty()) files[project_file_name] = write_project_file(map.outline.types);
    return files;
  } catch (const Fault& fault) {
    throw refusal(fault);
  } catch (const ImageError& error) {
    throw refusal(error);
  }
}

}  // namespace cotile::tiled
