#include "server/folder/writing/map_file.hpp"

#include <unordered_map>

#include "common/edits/entities/outline_draft.hpp"
#include "common/formats/tiled/cell_data.hpp"
#include "common/formats/tiled/maps/map_writer.hpp"
#include "common/formats/tiled/text/patch.hpp"
#include "common/formats/tiled/tilesets/tileset_writer.hpp"
#include "common/image/png.hpp"
#include "server/folder/writing/baking.hpp"
#include "server/folder/writing/library_files.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::folder {
namespace {

using tiled::Node;
using Use = stored::FileRecord::TilesetUse;

// How a file holds one layer's cells.
struct CellStyle {
  std::string encoding = "csv";
  std::string compression;
  std::vector<CellRect> chunks;
};

// By the layer's id. The style for new layers is under 0.
std::map<std::int64_t, CellStyle> cell_styles_of(tiled::TextNode& root) {
  std::map<std::int64_t, CellStyle> styles;
  tiled::add_missing_ids(root);
  for (tiled::TextNode* layer : layers_of(root)) {
    const bool has_cells = layer->find("data") != nullptr || layer->find("chunks") != nullptr;
    if (!has_cells) continue;
    tiled::TextNode& data = layer->is_json() ? *layer : *layer->find("data");
    CellStyle style{data.text_of("encoding"), data.text_of("compression")};
    if (layer->is_json() && style.encoding.empty()) style.encoding = "csv";
    styles.try_emplace(0, style);
    for (const tiled::TextNode* chunk : items_of(data, "chunk", "chunks")) {
      const auto get = [&](const char* name) { return static_cast<std::int32_t>(chunk->number_of(name)); };
      style.chunks.push_back({get("x"), get("y"), get("width"), get("height")});
    }
    styles[layer->number_of("id")] = std::move(style);
  }
  return styles;
}

class MapFileWriter final : public tiled::MapWriter {
 public:
  MapFileWriter(Folder& folder, ProjectFile& file, const Map& map, const Contents& contents,
                const std::optional<FormerColumns>& former)
      : MapWriter(map),
        folder_(folder),
        file_(file),
        record_(*file.mutable_record()),
        contents_(contents),
        former_(former),
        images_(folder, file),
        baker_(outline_, record_) {}

  std::string text() {
    tiled::TextFile present(file_.data().empty() ? std::string_view("<map/>") : file_.data());
    styles_ = cell_styles_of(present.root);
    give_ids();
    flatten_layers();
    for (const auto& [id, object] : map_.scenery.objects()) note_art_of(*object);
    list_tilesets();

    tiled::Document document;
    const Node root = document.append_child("map");
    write_header(root);
    for (const Use& use : record_.tilesets()) write_use(root, use);
    write_layers(root, LayerId{});
    tiled::set_number(root, "nextlayerid", record_.next_layer());
    tiled::set_number(root, "nextobjectid", record_.next_object());
    return tiled::text_of_file(document, present.syntax());
  }

 private:
  void give_ids() {
    std::uint32_t next = std::max(record_.next_layer(), 1U);
    for (const Layer& layer : outline_.layers) {
      if (!record_.layers().contains(raw(layer.id))) (*record_.mutable_layers())[raw(layer.id)] = next++;
    }
    record_.set_next_layer(next);
    for (const auto& [id, in_file] : record_.objects()) object_ids_[ObjectId{id}] = in_file;
    record_.set_next_object(number_objects(std::max(record_.next_object(), 1U)));
    for (const auto& [id, in_file] : object_ids_) (*record_.mutable_objects())[raw(id)] = in_file;
  }

  void flatten_layers() {
    const auto count = std::ranges::count(outline_.layers, LayerKind::tiles, &Layer::kind);
    if (outline_.bounds.area() * count > exchange_cells_max)
      throw tiled::Fault("It has more than {} cells over all its layers, which is the limit for a file.",
                         exchange_cells_max);
    for (const Layer& layer : outline_.layers) {
      if (layer.kind != LayerKind::tiles) continue;
      CellStacks stacks(map_, layer);
      tiled::Tiles& tiles = layers_[layer.id];
      for_each_point(outline_.bounds, [&](Cell cell) {
        const std::optional<Tile> single = stacks.single_tile_at(cell);
        tiles.push_back(single ? *single : baker_.tile_for(stacks, cell));
        if (single) gids_.try_emplace(number_of(*single));
      });
    }
  }

  void note_art_of(const Object& object) {
    if (outline_.find(object.layer) == nullptr) return;
    gids_.try_emplace(number_of(object.tile));
    if (outline_.find(object.sprite) != nullptr &&
        std::ranges::count(record_.sprites(), raw(object.sprite)) == 0)
      record_.add_sprites(raw(object.sprite));
  }

  [[nodiscard]] const Use* use_of(Use::Kind kind, TilesetId id = {}) const {
    const auto found = std::ranges::find_if(
        record_.tilesets(), [&](const Use& use) { return use.kind() == kind && use.id() == raw(id); });
    return found == record_.tilesets().end() ? nullptr : &*found;
  }

  void add_generated_use(Use::Kind kind, const std::string& wanted) {
    if (use_of(kind) != nullptr) return;
    const std::string name = first_free_name(wanted, [&](const std::string& other) {
      return std::ranges::count(record_.tilesets(), other, &Use::name) > 0;
    });
    Use& use = *record_.add_tilesets();
    use.set_kind(kind);
    use.set_name(name);
  }

  [[nodiscard]] std::uint32_t count_of(const Use& use) const {
    if (use.kind() == Use::BAKED) return baker_.measures("").count;
    if (use.kind() == Use::SPRITES) return static_cast<std::uint32_t>(record_.sprites_size());
    const Tileset* tileset = outline_.find(TilesetId{use.id()});
    return tileset != nullptr ? std::max(tileset->count, 1U) : 1;
  }

  // Adds the tilesets that are new to the file, and moves those that another has grown into.
  void list_tilesets() {
    for (const Tileset& tileset : outline_.tilesets) {
      const auto is_its = [&](const auto& gid) { return index_of(tileset, Tile{gid.first}).has_value(); };
      if (use_of(Use::OWN, tileset.id) != nullptr || std::ranges::none_of(gids_, is_its)) continue;
      Use& use = *record_.add_tilesets();
      use.set_id(raw(tileset.id));
      use.set_source(relative_path(file_.path(), file_of_tileset(folder_, tileset, contents_)));
    }
    if (!record_.baked().empty()) add_generated_use(Use::BAKED, "cotile terrain");
    if (!record_.sprites().empty()) add_generated_use(Use::SPRITES, "cotile sprites");

    constexpr std::uint32_t room_to_grow = 1'024;
    std::uint32_t next = 1;
    std::uint32_t gap = 0;
    for (Use& use : *record_.mutable_tilesets()) {
      if (use.first_gid() == 0 || (use.first_gid() < next && !former_)) use.set_first_gid(next + gap);
      next = use.first_gid() + count_of(use);
      gap = use.kind() == Use::OWN ? 0 : room_to_grow;
    }
    for (auto& [number, gid] : gids_) gid = gid_for(number);
    if (const Use* baked = use_of(Use::BAKED)) first_baked_gid_ = baked->first_gid();
  }

  [[nodiscard]] std::uint32_t gid_for(std::uint32_t number) const {
    const Tileset* tileset = tileset_of(outline_.tilesets, Tile{number});
    if (tileset == nullptr) return 0;
    std::uint32_t index = index_of(*tileset, Tile{number}).value_or(0);
    if (former_ && former_->contains(tileset->id)) {
      const auto now = static_cast<std::uint32_t>(tileset->columns);
      index = (index / now * static_cast<std::uint32_t>(former_->at(tileset->id))) + (index % now);
    }
    return use_of(Use::OWN, tileset->id)->first_gid() + index;
  }

  [[nodiscard]] Tile in_file(Tile tile) const {
    const std::uint32_t number = number_of(tile);
    const std::uint32_t gid =
        number >= first_baked_number ? first_baked_gid_ + (number - first_baked_number) : gids_.at(number);
    return gid == 0 ? no_tile : Tile{gid | (raw(tile) & ~tile_number_max)};
  }

  [[nodiscard]] std::string stem_beside_file(std::string_view ending) const {
    return fmt::format("{}-{}", std::filesystem::path(file_.path()).replace_extension().generic_string(),
                       ending);
  }

  void write_use(Node root, const Use& use) {
    const Node node = root.append_child("tileset");
    tiled::set_number(node, "firstgid", use.first_gid());
    const Tileset* tileset = outline_.find(TilesetId{use.id()});
    if (tileset != nullptr) {
      tiled::Document scratch;
      tiled::add_extras(scratch.append_child("tileset"), tileset->extras);
      anchors_[tileset->id] = tiled::anchor_of(scratch.first_child(), outline_);
    }
    if (!use.source().empty()) return tiled::set_text(node, "source", use.source());
    if (use.kind() == Use::BAKED)
      baker_.write(node, use.name(), folder_, images_, stem_beside_file("terrain"));
    if (use.kind() == Use::SPRITES) write_sprites(node);
    if (tileset != nullptr) write_tileset(node, *tileset, contents_, images_);
    tiled::set_text(node, "name", use.name());
  }

  void write_sprites(Node node) {
    Tileset collection{.count = static_cast<std::uint32_t>(record_.sprites_size())};
    for (int index = 0; index < record_.sprites_size(); ++index) {
      const Sprite* sprite = outline_.find(SpriteId{record_.sprites(index)});
      if (sprite == nullptr) continue;
      const PixelRect part = sprite->source;
      collection.tile = {std::max(collection.tile.width, part.width),
                         std::max(collection.tile.height, part.height)};
      const std::string owner =
          fmt::format("{} {}", sprite_owner,
                      entry_with_id(contents_.outline_record().sprites(), raw(sprite->id))->link());
      const std::string look =
          fmt::format("{} {} {} {} {}", sprite->image, part.x, part.y, part.width, part.height);
      const auto cut_out = [&] {
        return encode_png(decode_png(read_image(folder_.reader, sprite->image).value()).crop(part));
      };
      const Node tile = node.append_child("tile");
      tiled::set_number(tile, "id", index);
      const std::string stem = "sprites/" + tiled::safe_file_name(sprite->name);
      tiled::add_image_element(tile, images_.source_of(owner, look, stem, cut_out),
                               {part.width, part.height});
    }
    tiled::write_measures(node, collection);
  }

  // The file's own chunks, and one of Tiled's usual size wherever else there are tiles.
  [[nodiscard]] std::vector<CellRect> chunks_for(const tiled::Tiles& tiles,
                                                 std::vector<CellRect> chunks) const {
    constexpr std::int32_t side = 16;
    std::vector<bool> is_covered(tiles.size());
    const auto cover = [&](CellRect chunk) {
      for_each_point(intersection(chunk, outline_.bounds),
                     [&](Cell cell) { is_covered[index_in(outline_.bounds, cell)] = true; });
    };
    std::ranges::for_each(chunks, cover);
    for_each_point(outline_.bounds, [&](Cell cell) {
      const std::size_t index = index_in(outline_.bounds, cell);
      if (tiles[index] == no_tile || is_covered[index]) return;
      cover(chunks.emplace_back(
          CellRect{floor_divide(cell.x, side) * side, floor_divide(cell.y, side) * side, side, side}));
    });
    return chunks;
  }

  void write_tiles(Node parent, const Layer& layer) override {
    tiled::Tiles tiles = std::move(layers_.at(layer.id));
    for (Tile& tile : tiles) tile = in_file(tile);
    const CellStyle& style = styles_[styles_.contains(id_of(layer)) ? id_of(layer) : 0];
    Node node = add_layer(parent, "layer", layer);
    const Node data = node.append_child("data");
    if (!style.encoding.empty()) tiled::set_text(data, "encoding", style.encoding);
    if (!style.compression.empty()) tiled::set_text(data, "compression", style.compression);
    if (!is_infinite_) return tiled::encode_cells(data, data, tiles, outline_.bounds.width);
    for (const CellRect chunk : chunks_for(tiles, style.chunks)) {
      tiled::Tiles part;
      for_each_point(chunk, [&](Cell cell) {
        part.push_back(outline_.bounds.contains(cell) ? tiles[index_in(outline_.bounds, cell)] : no_tile);
      });
      tiled::encode_cells(data, tiled::add_chunk(data, chunk), part, chunk.width);
    }
  }

  void write_image(Node node, const Layer& layer) override {
    const std::string owner = fmt::format("layer {} of {}", raw(layer.id), file_.path());
    const std::string stem = stem_beside_file(tiled::safe_file_name(layer.name));
    tiled::add_image_element(node, images_.source_of(owner, layer.style.image, stem), layer.style.image_size);
  }

  [[nodiscard]] std::optional<tiled::ObjectArt> art_of(const Object& object) const override {
    if (const Sprite* sprite = outline_.find(object.sprite)) {
      const auto index = std::ranges::find(record_.sprites(), raw(sprite->id)) - record_.sprites().begin();
      return tiled::ObjectArt{
          .tile = Tile{use_of(Use::SPRITES)->first_gid() + static_cast<std::uint32_t>(index)},
          .size = {sprite->source.width, sprite->source.height},
          .anchor = tiled::anchor_of({}, outline_)};
    }
    const Tileset* tileset = tileset_of(outline_.tilesets, object.tile);
    if (tileset == nullptr) return std::nullopt;
    const PixelRect source = picture_of(*tileset, object.tile).source;
    return tiled::ObjectArt{.tile = in_file(Tile{number_of(object.tile)}),
                            .size = {source.width, source.height},
                            .offset = tileset->offset,
                            .anchor = anchors_.at(tileset->id)};
  }

  [[nodiscard]] std::uint32_t id_of(const Layer& layer) const override {
    return record_.layers().at(raw(layer.id));
  }

  Folder& folder_;
  ProjectFile& file_;
  stored::FileRecord& record_;
  const Contents& contents_;
  const std::optional<FormerColumns>& former_;
  ImagePaths images_;
  Baker baker_;
  std::map<std::int64_t, CellStyle> styles_;
  std::map<LayerId, tiled::Tiles> layers_;
  std::unordered_map<std::uint32_t, std::uint32_t> gids_;  // For each tile number that is in use.
  std::uint32_t first_baked_gid_ = 0;
  std::map<TilesetId, ExactPoint> anchors_;
};

}  // namespace

std::string export_map_file(Folder& folder, ProjectFile& file, const Map& map, const Contents& contents,
                            const std::optional<FormerColumns>& former) {
  return MapFileWriter(folder, file, map, contents, former).text();
}

}  // namespace cotile::folder
