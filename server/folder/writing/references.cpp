#include "server/folder/writing/references.hpp"

#include "common/formats/tiled/sources.hpp"
#include "common/formats/tiled/text/patch.hpp"

namespace cotile::folder {
namespace {

std::string world_with(const std::string& entry) {
  return fmt::format("{{\n \"maps\": [\n  {}\n ]\n}}", entry);
}

void change_entries(ProjectFile& world, const std::string& before, const std::string& after) {
  tiled::TextFile text(world.data());
  tiled::patch(text, text.root, tiled::TextFile(before).root, tiled::TextFile(after).root);
  world.set_data(text.bytes());
}

// Whoever deletes a file decides for themselves what becomes of its worlds.
bool was_deleted_in_cotile(const Folder& folder, const std::string& path) {
  if (folder.find(path)) return false;
  const std::optional<ProjectFile> trashed = read_trashed_file(folder.reader, folder.project.id, path);
  return trashed && !trashed->record().deleted_by_push();
}

void remove_trashed_entries(const Folder& folder, ProjectFile& world) {
  tiled::TextFile text(world.data());
  for (const tiled::TextNode* item : items_of(text.root, "", "maps")) {
    const std::string path = tiled::resolve(world.path(), item->text_of("fileName")).generic_string();
    if (!was_deleted_in_cotile(folder, path)) continue;
    tiled::TextFile alone("{}");
    alone.root = *item;
    alone.root.lead.clear();
    const std::string entry = world_with(alone.bytes());
    (*world.mutable_record()->mutable_trashed_entries())[path] = entry;
    change_entries(world, entry, world_with(""));
  }
}

void restore_entries(const Folder& folder, ProjectFile& world) {
  const auto entries = world.record().trashed_entries();
  for (const auto& [path, entry] : entries) {
    if (!folder.has(path)) continue;
    change_entries(world, world_with(""), entry);
    world.mutable_record()->mutable_trashed_entries()->erase(path);
  }
}

}  // namespace

void follow_moves(Folder& folder, const std::map<std::string, std::string>& moves) {
  for (const FileKind kind :
       {ProjectFile::TILESET, ProjectFile::TEMPLATE, ProjectFile::MAP, ProjectFile::WORLD}) {
    for (const std::string& path : folder.paths_of(kind)) {
      ProjectFile file = *folder.read(path);
      tiled::TextFile text(file.data());
      rewrite_references(text.root, path, path, [&](const std::string& target) {
        return moves.contains(target) ? moves.at(target) : target;
      });
      if (text.bytes() == file.data()) continue;
      file.set_data(text.bytes());
      folder.put(std::move(file));
    }
  }
}

void follow_trash(Folder& folder) {
  for (const std::string& path : folder.paths_of(ProjectFile::WORLD)) {
    ProjectFile world = *folder.read(path);
    remove_trashed_entries(folder, world);
    restore_entries(folder, world);
    if (world.data() != folder.read(path)->data()) folder.put(std::move(world));
  }
}

}  // namespace cotile::folder
