#include "server/api/sharing/map_catalog.hpp"

#include "common/edits/rights.hpp"
#include "common/formats/check_map.hpp"
#include "common/merge/writes.hpp"
#include "server/api/map_names.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/sharing/folder_access.hpp"
#include "server/folder/writing/refresh.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::api {
namespace {

using folder::Folder;
using stored::ProjectFile;

std::string name_for(const Folder& files, const std::string& path) {
  const std::string name = files.project.name + folder::stem_of(path);
  return find_map(files.reader, name) ? files.project.name + path : name;
}

// The file's record knows tilesets by their links, which a new map would otherwise be given afresh.
void keep_links(stored::Checkpoint& first, const folder::MergedMapFile& merged) {
  stored::OutlineRecord record = record_of(merged.map.outline);
  for (const ArtKind kind : art_kinds)
    entries_of(record, kind) = entries_of(merged.art.contents().outline_record(), kind);
  std::string state;
  append_state(state, record.SerializeAsString(), /*by_hand=*/false);
  first.mutable_states(0)->set_data(state);
  first.mutable_logs(0)->set_data(state);
}

void delete_file(const Call& call, Folder& files, PushedFiles& pushed, const FileState& state,
                 Conflicts& conflicts) {
  const std::optional<std::string> path = pushed.stored_path(files, state.path());
  if (!path) return;
  const std::shared_ptr<const ProjectFile> stored = files.files().at(*path);
  if (stored->hash() != state.hash() && !conflicts.takes_theirs("file", "the file: it is deleted here"))
    return;
  if (stored->kind() == ProjectFile::MAP) {
    require(call.member, Right::delete_maps);
    ProjectFile marked = *files.read(*path);
    marked.mutable_record()->set_deleted_by_push(true);
    files.put(std::move(marked));
    save(call, files, [&](Database& writer) {
      delete_map(writer, MapId{stored->map()}, call.services.now);
      call.services.announce(writer, {Notice::Kind::map_changed, stored->map()});
    });
  } else if (const std::vector<std::string> users = files.referring_to(*path); users.empty()) {
    files.remove(*path);
  } else {
    pushed.result(state.path())
        .add_messages(fmt::format("It stays on the server, since {} needs it.", quote(users.front())));
  }
}

}  // namespace

void create_map_for(const Call& call, Folder& files, folder::MergedMapFile merged,
                    const folder::DecodedImages& images) {
  require(call.member, Right::create_maps);
  check_map(merged.map);
  check_merged_art(merged.map, merged.art.contents().outline_record());
  check_object_count(merged.map, call.services.limits);
  NewMap map{.name = name_for(files, merged.file.path()),
             .first = first_commit(merged.map, call.services.now),
             .images_are_uploads = true};
  check_map_name(map.name);
  keep_links(std::get<stored::Checkpoint>(map.first.content), merged);
  for (const ImageId& id : images_in(map.first)) {
    if (!images.contains(id) || read_image_size(files.reader, id)) continue;
    check_image_size(images.at(id).png, call.services.limits);
    map.images.push_back({images.at(id).png, images.at(id).size});
  }
  store_new_map(call, std::move(map), [&](Database& writer, MapId id) {
    merged.file.set_map(raw(id));
    merged.file.set_revision(0);
    files.put(merged.file);
    files.save(writer, call.member.id());
  });
}

void rename_map_of(const Call& call, Folder& files, const ProjectFile& stored, const std::string& path) {
  require(call.member, Right::rename_maps);
  const std::string name = name_for(files, path);
  check_map_name(name);
  save(call, files, [&](Database& writer) {
    rename_map(writer, MapId{stored.map()}, name);
    call.services.announce(writer, {Notice::Kind::map_changed, stored.map()});
  });
}

void restore_map_of(const Call& call, Folder& files, const ProjectFile& trashed) {
  require(call.member, Right::delete_maps);
  save(call, files, [&](Database& writer) {
    require_room_for_maps(writer, call.services.limits, 1);
    restore_map(writer, MapId{trashed.map()}, name_for(files, trashed.path()));
    call.services.announce(writer, {Notice::Kind::map_changed, trashed.map()});
  });
}

// Maps go first, and then what only they needed.
void delete_files(const Call& call, const std::string& project, PushedFiles& pushed) {
  if (pushed.is_any_waiting()) {
    for (const FileState* state : pushed.deletions())
      pushed.result(state->path()).set_state(PushedFiles::Result::WAITING);
    return;
  }
  for (const FileKind kind : {ProjectFile::WORLD, ProjectFile::MAP, ProjectFile::TYPES, ProjectFile::TEMPLATE,
                              ProjectFile::TILESET, ProjectFile::IMAGE}) {
    std::vector<const FileState*> deleted = pushed.deletions();
    std::erase_if(deleted, [&](const FileState* state) {
      return kind_of_file(state->path(), [&] { return decompressed(state->base()); }) != kind;
    });
    if (deleted.empty()) continue;
    with_folder(call, project, [&](Folder& files) {
      for (const FileState* state : deleted) {
        pushed.attempt(state->path(),
                       [&](Conflicts& conflicts) { delete_file(call, files, pushed, *state, conflicts); });
      }
      if (files.changed_bytes() > 0) save(call, files);
    });
  }
}

}  // namespace cotile::api
