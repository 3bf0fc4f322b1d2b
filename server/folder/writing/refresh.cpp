#include "server/folder/writing/refresh.hpp"

#include <chrono>

#include "common/edits/edits.hpp"
#include "common/formats/registry.hpp"
#include "common/formats/tiled/sources.hpp"
#include "common/wire/refused.hpp"
#include "server/folder/writing/library_files.hpp"
#include "server/folder/writing/map_file.hpp"
#include "server/folder/writing/references.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/project/project.hpp"
#include "server/history/queries/history_reader.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/sharing/changes.hpp"

namespace cotile::folder {
namespace {

// A save holds up the rooms' commits, so it is kept short.
constexpr std::size_t unsaved_bytes_max = std::size_t{1} << 20U;

// A pushed file takes the place of the stored one once its change has been applied. Returns the changes that
// are over.
std::vector<ChangeId> take_pushed_files(Folder& folder, UnixMs now, MemberId& pusher) {
  constexpr std::chrono::milliseconds patience = std::chrono::minutes(10);
  std::vector<ChangeId> over;
  for (const auto& [id, origin] : pushed_changes(folder.reader, folder.project.id)) {
    const Contents outline = HistoryReader(folder.reader, origin.map).outline();
    const auto& merged = outline.outline_record().merged();
    const bool is_applied = merged.contains(0) && merged.at(0) == id;
    if (is_applied || now - origin.now > patience.count()) over.push_back(id);
    if (!is_applied) continue;
    pusher = origin.member;
    const stored::StagedChange change = read_change(folder.reader, id, origin.map, origin.member).value();
    for (const ProjectFile& file : change.files()) {
      for (const std::string& path :
           file.map() != 0 ? folder.paths_of(ProjectFile::MAP) : std::vector<std::string>()) {
        if (folder.files().at(path)->map() == file.map()) folder.remove(path);
      }
      folder.put(file);
    }
  }
  return over;
}

void refresh_library_files(Folder& folder) {
  const Contents library =
      current_contents(folder.reader, read_map(folder.reader, folder.project.id).value());
  if (folder.paths_of(ProjectFile::TYPES).empty() && !library.map().outline.types.empty()) {
    ProjectFile file;
    file.set_kind(ProjectFile::TYPES);
    file.set_path(folder.project.name.substr(0, folder.project.name.size() - 1) +
                  tiled::project_file_extension);
    take_export(file, tiled::write_project_file(library.map().outline.types));
    folder.put(std::move(file));
  }
  for (const FileKind kind : {ProjectFile::TILESET, ProjectFile::TYPES}) {
    for (const std::string& path : folder.paths_of(kind)) {
      const std::shared_ptr<const ProjectFile> before = folder.read(path);
      ProjectFile file = *before;
      take_export(file, export_library_file(folder, file, library));
      if (!are_equal(file, *before)) folder.put(std::move(file));
    }
  }
  folder.counters.shown_sequence = folder.counters.library_sequence;
}

void move_map_file(ProjectFile& file, const std::string& to) {
  const std::string from = file.path();
  file.set_data(moved_file(file.data(), from, to));
  for (stored::FileRecord::TilesetUse& use : *file.mutable_record()->mutable_tilesets()) {
    const std::string target = tiled::resolve(from, use.source()).generic_string();
    const bool stays = use.source().empty() || use.source().find(':') != std::string::npos ||
                       tiled::resolve(to, use.source()) == target;
    if (!stays) use.set_source(relative_path(to, target));
  }
  file.add_former_paths(from);
  file.set_path(to);
}

// Gives files the names of their maps. They all leave their paths first, since two maps may have swapped
// names.
void follow_renames(Folder& folder, const std::vector<std::pair<MapEntry, std::string>>& renamed) {
  std::vector<ProjectFile> files;
  for (const auto& [map, path] : renamed) {
    files.push_back(*folder.read(path));
    folder.remove(path);
  }
  std::map<std::string, std::string> moves;
  for (std::size_t index = 0; index < files.size(); ++index) {
    ProjectFile& file = files[index];
    const MapEntry& map = renamed[index].first;
    const std::string to =
        folder.free_path(map.name.substr(folder.project.name.size()), extension_of(file.path()));
    if (to != file.path()) {
      moves[file.path()] = to;
      move_map_file(file, to);
      const Contents contents = current_contents(folder.reader, read_map(folder.reader, map.id).value());
      file.mutable_record()->set_exported(export_map_file(folder, file, contents.map(), contents));
    }
    folder.put(std::move(file));
  }
  if (!moves.empty()) follow_moves(folder, moves);
}

// `path` is empty for a map that has no file yet. Returns the path of the file.
std::string refresh_map_file(Folder& folder, const MapEntry& map, const std::string& path) {
  const StoredMap stored = read_map(folder.reader, map.id).value();
  require_no_long_edit(stored);
  const Contents contents = current_contents(folder.reader, stored);
  const std::string name = map.name.substr(folder.project.name.size());
  ProjectFile file = path.empty() ? ProjectFile() : *folder.read(path);
  if (path.empty()) file.set_path(folder.free_path(name, ".tmx"));
  file.set_kind(ProjectFile::MAP);
  file.set_map(raw(map.id));
  file.set_revision(static_cast<std::int64_t>(map.revision));
  take_export(file, export_map_file(folder, file, contents.map(), contents));
  file.mutable_record()->clear_deleted_by_push();
  std::string written = file.path();
  folder.put(std::move(file));
  return written;
}

}  // namespace

std::string stem_of(const std::string& path) {
  return std::filesystem::path(path).replace_extension().generic_string();
}

std::vector<std::string> bring_up_to_date(Folder& folder, const WriteToStore& write, UnixMs now) {
  MemberId pusher = 0;
  if (const std::vector<ChangeId> over = take_pushed_files(folder, now, pusher); !over.empty()) {
    write([&](Database& writer) {
      folder.save(writer, pusher);
      for (const ChangeId id : over) delete_change(writer, id);
    });
  }
  const auto save = [&] { write([&](Database& writer) { folder.save(writer, /*member=*/0); }); };
  if (folder.counters.shown_sequence != folder.counters.library_sequence || pusher != 0) {
    refresh_library_files(folder);
    save();
  }

  std::map<MapId, std::shared_ptr<const ProjectFile>> files;
  for (const auto& [path, file] : folder.files()) files[MapId{file->map()}] = file;
  const std::map<MapId, std::int64_t> revisions = settled_revisions(folder.reader, folder.project.id);
  std::vector<std::string> warnings;
  std::vector<std::pair<MapEntry, std::string>> renamed;
  for (const MapEntry& map : list_project(folder.reader, folder.project.id)) {
    if (map.is_library()) continue;
    std::string path = files.contains(map.id) ? files.at(map.id)->path() : "";
    const std::string name = map.name.substr(folder.project.name.size());
    const bool is_current =
        !path.empty() && revisions.contains(map.id) && revisions.at(map.id) == files.at(map.id)->revision();
    const auto warn = [&](const std::exception& error) {
      warnings.push_back(fmt::format("The map {} cannot be written. {}", quote(map.name), error.what()));
    };
    try {
      if (!is_current) path = refresh_map_file(folder, map, path);
      if (name != stem_of(path) && name != path) renamed.emplace_back(map, path);
    } catch (const tiled::Fault& error) {
      warn(error);
    } catch (const Refused& error) {
      warn(error);
    }
    if (folder.changed_bytes() > unsaved_bytes_max) save();
  }
  follow_trash(folder);
  follow_renames(folder, renamed);
  if (folder.changed_bytes() > 0) save();
  return warnings;
}

}  // namespace cotile::folder
