#include "server/folder/writing/library_files.hpp"

#include "common/formats/tiled/maps/map_writer.hpp"
#include "common/formats/tiled/text/patch.hpp"
#include "common/formats/tiled/tilesets/tile_data.hpp"
#include "common/formats/tiled/tilesets/tileset_writer.hpp"

namespace cotile::folder {
namespace {

std::string export_tileset(Folder& folder, ProjectFile& file, const Tileset& tileset,
                           const Contents& contents, tiled::Syntax syntax) {
  tiled::Document document;
  const tiled::Node root = document.append_child("tileset");
  tiled::set_text(root, "version", "1.8");
  ImagePaths images(folder, file);
  write_tileset(root, tileset, contents, images);
  return tiled::text_of_file(document, syntax);
}

// Types keep the ids that the file gives them.
std::string export_types(const ProjectFile& file, const Outline& outline) {
  std::map<std::string, std::int64_t> ids;
  std::int64_t last = 0;
  tiled::TextFile present(file.data());
  for (const tiled::TextNode* type : items_of(present.root, "", "propertyTypes"))
    last = std::max(last, ids[type->text_of("name")] = type->number_of("id"));
  tiled::TextFile exported(tiled::write_project_file(outline.types));
  for (tiled::TextNode* type : items_of(exported.root, "", "propertyTypes")) {
    const auto known = ids.find(type->text_of("name"));
    type->set_number("id", known != ids.end() ? known->second : ++last);
  }
  return exported.bytes();
}

}  // namespace

std::uint64_t link_of(const stored::OutlineRecord& record, TilesetId tileset) {
  return entry_with_id(record.tilesets(), raw(tileset))->link();
}

const Tileset* tileset_with_link(const Contents& contents, std::uint64_t link) {
  const OutlineEntries& entries = contents.outline_record().tilesets();
  const auto found = std::ranges::find(entries, link, &OutlineEntry::link);
  return found == entries.end() ? nullptr : contents.map().outline.find(TilesetId{found->id()});
}

void write_tileset(tiled::Node node, const Tileset& tileset, const Contents& contents, ImagePaths& images) {
  tiled::write_measures(node, tileset);
  tiled::write_details(node, tileset, contents.map().outline);
  const std::string owner = fmt::format("tileset {}", link_of(contents.outline_record(), tileset.id));
  const std::string stem = "tilesets/" + tiled::safe_file_name(tileset.name);
  if (!tileset.image.empty())
    tiled::add_image_element(node, images.source_of(owner, tileset.image, stem), tileset.image_size);

  const std::map<std::uint32_t, tiled::Node> tiles = tiled::tile_elements(node);
  for (const auto& [index, picture] : tileset.pictures) {
    const tiled::Node tile = tiles.at(index);
    const std::string source = images.source_of(fmt::format("{} {}", owner, index), picture.image,
                                                fmt::format("{}/{}", stem, index));
    tiled::add_image_element(tile, source, {picture.source.right(), picture.source.bottom()});
    if (picture.source.x == 0 && picture.source.y == 0) continue;
    tiled::set_number(tile, "x", picture.source.x);
    tiled::set_number(tile, "y", picture.source.y);
    tiled::set_number(tile, "width", picture.source.width);
    tiled::set_number(tile, "height", picture.source.height);
  }
}

std::string file_of_tileset(Folder& folder, const Tileset& tileset, const Contents& contents) {
  const std::uint64_t link = link_of(contents.outline_record(), tileset.id);
  for (const std::string& path : folder.paths_of(ProjectFile::TILESET)) {
    if (folder.read(path)->record().link() == link) return path;
  }
  ProjectFile file;
  file.set_kind(ProjectFile::TILESET);
  file.set_path(folder.free_path("tilesets/" + tiled::safe_file_name(tileset.name), ".tsx"));
  file.mutable_record()->set_link(link);
  take_export(file, export_tileset(folder, file, tileset, contents, tiled::Syntax::xml));
  folder.put(file);
  return file.path();
}

std::string export_library_file(Folder& folder, ProjectFile& file, const Contents& library) {
  if (file.kind() == ProjectFile::TYPES) return export_types(file, library.map().outline);
  // A tileset that has been removed keeps its file, since maps may still list it.
  const Tileset* tileset = tileset_with_link(library, file.record().link());
  if (tileset == nullptr) return file.record().exported();
  return export_tileset(folder, file, *tileset, library, tiled::TextFile(file.data()).syntax());
}

void take_export(ProjectFile& file, std::string exported) {
  if (file.data().empty()) {
    // Tiled's own spelling of an empty element.
    std::string text = exported;
    for (std::size_t at = text.find(" />\n"); at != std::string::npos; at = text.find(" />\n", at))
      text.erase(at, 1);
    file.set_data(std::move(text));
  } else if (exported != file.record().exported()) {
    tiled::TextFile text(file.data());
    tiled::add_missing_ids(text.root);
    tiled::patch(text, text.root, tiled::TextFile(file.record().exported()).root,
                 tiled::TextFile(exported).root);
    tiled::drop_needless_ids(text.root);
    file.set_data(text.bytes());
  }
  file.mutable_record()->set_exported(std::move(exported));
}

}  // namespace cotile::folder
