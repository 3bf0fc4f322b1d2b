
#include "common/formats/registry.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/wire/convert.hpp"
#include "server/access/members.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/sharing/folder_access.hpp"
#include "server/api/sharing/push.hpp"
#include "server/api/spool.hpp"
#include "server/folder/worlds.hpp"

namespace cotile::api {
namespace {

PushedFiles pushed_in(const Call& call) {
  const std::string_view prefer = call.query.text("prefer");
  if (!prefer.empty() && prefer != "local" && prefer != "server")
    throw Refused(v1::Refusal::INVALID, "prefer cannot be {}. Give local or server.", quote(prefer));
  const Side chosen = prefer == "local" ? Side::theirs : Side::ours;
  return {read_zip(call.request.body), call.query.flag("select"), prefer.empty() ? Side::neither : chosen};
}

// Never a type that a browser would run as a page of this server.
std::string content_type_of(const stored::ProjectFile& file) {
  const std::string extension = extension_of(file.path());
  if (file.kind() == stored::ProjectFile::IMAGE)
    return "image/" + (extension == ".jpg" ? "jpeg" : extension.substr(1));
  return file.data().starts_with('{') ? "application/json" : "text/plain; charset=utf-8";
}

}  // namespace

Response get_files(const Call& call) {
  v1::FileList list;
  const std::vector<std::string> warnings =
      with_folder(call, call.arguments.at(0), [&](const folder::Folder& files) {
        list.set_epoch(files.counters.epoch);
        for (const auto& [path, file] : files.files()) {
          v1::FileList::File& listed = *list.add_files();
          listed.set_path(path);
          listed.set_hash(file->hash());
          listed.set_map(static_cast<std::uint64_t>(file->map()));
        }
      });
  *list.mutable_warnings() = {warnings.begin(), warnings.end()};
  return json_response(list);
}

Response get_file(const Call& call) {
  Response response;
  with_folder(call, call.arguments.at(0), [&](const folder::Folder& files) {
    const std::optional<std::string> path = files.find(call.arguments.at(1));
    if (!path)
      throw Refused(v1::Refusal::NOT_FOUND, "The project has no file {}.", quote(call.arguments.at(1)));
    const std::shared_ptr<const stored::ProjectFile> file = files.read(*path);
    const std::string tag = '"' + file->hash() + '"';
    response = {.content_type = content_type_of(*file),
                .headers = {{"Cache-Control", "private, no-cache"}, {"ETag", tag}}};
    if (call.request.if_none_match == tag) response.status = status_not_modified;
    if (call.request.if_none_match != tag) response.body = file->data();
  });
  return response;
}

Response get_folder(const Call& call) {
  FileSet all;
  const std::vector<std::string> warnings =
      with_folder(call, call.arguments.at(0), [&](const folder::Folder& files) {
        SyncState state;
        state.epoch = files.counters.epoch;
        for (const auto& [path, file] : files.files()) {
          all[path] = files.read(path)->data();
          state.files[path] = state_of_file(path, all[path]);
          state.files[path].set_map(static_cast<std::uint64_t>(file->map()));
        }
        all[state_file_name] = state.bytes();
      });
  if (!warnings.empty()) throw Refused(v1::Refusal::INVALID, "{}", warnings.front());
  const std::string& project = call.arguments.at(0);
  return {.content_type = "application/zip",
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Disposition", fmt::format("attachment; filename=\"{}.zip\"",
                                                          project.substr(0, project.size() - 1))}},
          .spool = std::make_shared<Spool>([&](std::ostream& out) { write_zip(out, all); },
                                           call.request.abandoned)};
}

Response post_push(const Call& call) {
  return json_response(push_files(call, call.arguments.at(0), pushed_in(call)));
}

Response post_preview(const Call& call) {
  return json_response(preview_files(call, call.arguments.at(0), pushed_in(call)));
}

Response get_neighbours(const Call& call) {
  Database& reader = call.services.reader;
  const MapEntry map = map_named(reader, call.arguments.at(0));
  v1::Neighbours list;
  const std::optional<MapEntry> project = find_map(reader, map.project);
  if (!project || map.is_library()) return json_response(list);
  for (const auto& [other, pixels] : neighbours_of(folder::Folder(reader, *project), map)) {
    if (!may_see(call.member, other)) continue;
    v1::Neighbours::Neighbour& neighbour = *list.add_neighbours();
    neighbour.set_map(other.name);
    *neighbour.mutable_pixels() = to_message(pixels);
  }
  return json_response(list);
}

}  // namespace cotile::api
