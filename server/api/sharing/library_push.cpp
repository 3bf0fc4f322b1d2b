#include "server/api/sharing/library_push.hpp"

#include "common/formats/tiled/document/tree.hpp"
#include "server/folder/writing/library_files.hpp"

namespace cotile::api {
namespace {

using stored::ProjectFile;

// An export of any of the project's maps can then work out where the tileset's file properties lead.
std::string with_folder_in_project(const std::string& extras, const std::string& path) {
  tiled::Document document;
  const tiled::Node node = document.append_child("tileset");
  tiled::add_extras(node, extras);
  if (node.attribute(tiled::note::folder).empty()) return extras;
  tiled::set_text(node, tiled::note::folder,
                  ('/' + std::filesystem::path(path).parent_path().generic_string()));
  return tiled::extras_of(node);
}

// A tileset of the library has at most one file.
std::set<Link> links_with_files(const folder::Folder& files, const PushedFiles& pushed) {
  std::set<Link> links;
  const std::vector<const FileState*> deleted = pushed.deletions();
  for (const std::string& path : files.paths_of(ProjectFile::TILESET)) {
    if (std::ranges::count(deleted, path, &FileState::path) == 0)
      links.insert(files.read(path)->record().link());
  }
  return links;
}

void take_tileset(ProjectFile& file, folder::ArtEditor& library, const folder::Folder& files,
                  folder::FileReader& reader, PushedFiles& pushed) {
  tiled::TracedImport import = reader.read_tileset(files, file.path());
  Outline& imported = import.map.outline;
  Tileset& tileset = imported.tilesets.at(0);
  *pushed.result(file.path()).mutable_messages() = {import.warnings.begin(), import.warnings.end()};
  const Tileset* present = folder::tileset_with_link(library.contents(), file.record().link());
  if (tileset.count == 0 && present == nullptr) return;
  tileset.extras = with_folder_in_project(tileset.extras, file.path());
  if (present != nullptr) {
    library.change_tileset(present->id, imported, tileset.id);
  } else {
    const TilesetId id = library.add_tileset(imported, tileset.id, links_with_files(files, pushed));
    file.mutable_record()->set_link(folder::link_of(library.contents().outline_record(), id));
  }
  folder::note_imported_images(file, import);
}

}  // namespace

void take_library_file(const std::string& path, FileKind kind, folder::ArtEditor& library,
                       folder::Folder& files, folder::FileReader& reader, PushedFiles& pushed) {
  ProjectFile file = files.has(path) ? *files.read(path) : ProjectFile();
  const std::string before = std::exchange(*file.mutable_data(), reader.bytes_of(files, path).value());
  file.set_path(path);
  file.set_kind(kind);
  if (kind == ProjectFile::TILESET) {
    take_tileset(file, library, files, reader, pushed);
  } else {
    library.change_types(
        before.empty() ? std::vector<TypeDefinition>() : tiled::read_project_file(path, before),
        tiled::read_project_file(path, file.data()));
  }
  // If only its image has changed, the next refresh writes the new size into the file.
  std::string exported = export_library_file(files, file, library.contents());
  if (file.data() != before || file.record().exported().empty())
    file.mutable_record()->set_exported(std::move(exported));
  files.put(std::move(file));
}

}  // namespace cotile::api
