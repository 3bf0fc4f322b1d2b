#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "common/formats/core/paths.hpp"
#include "common/formats/registry.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/wire/convert.hpp"
#include "server/access/members.hpp"
#include "server/api/archive_files.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/uploads.hpp"
#include "server/history/durable_map.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::api {
namespace {

// The files in the uploaded zip. Any other upload is a single file, named by the parameter `file`.
FileSet files_of(const Call& call) {
  if (is_zip(call.request.body)) return read_zip(call.request.body);
  const std::string_view file = call.query.text("file");
  if (file.empty() || extension_of(file) == ".zip" || extension_of(file) == ".cotile") {
    throw FormatError(
        "The upload is not a zip file. Send a whole one, or name a single file with file=NAME.");
  }
  return {{path_in_zip(file), call.request.body}};
}

std::vector<std::string> paths_of(const FileSet& files) {
  std::vector<std::string> paths;
  for (const auto& [path, bytes] : files) paths.push_back(path);
  return paths;
}

ReadFile reader_of(const FileSet& files) {
  return [&files, index = PathIndex(paths_of(files))](const std::filesystem::path& path) {
    const std::optional<std::string> found = index.find(path_in_zip(path));
    return found ? std::optional(files.at(*found)) : std::nullopt;
  };
}

KeepImage keep_into(std::vector<StarterImage>& images, const Limits& limits) {
  return [&](const std::string& png, PixelSize size) {
    check_image_size(png, limits);
    images.push_back({png, size});
    return image_id_of(png);
  };
}

v1::Imported import_files(const Call& call, const std::string& name, const FileSet& files) {
  const ReadFile read = reader_of(files);
  std::string file = path_in_zip(call.query.text("file"));
  if (file.empty() || extension_of(file) == ".zip") file = only_map_among(paths_of(files), read);

  NewMap map{.name = name, .images_are_uploads = true};
  Import import = import_map(file, read, keep_into(map.images, call.services.limits));
  add_project_types(import, file, paths_of(files), read);
  check_object_count(import.map, call.services.limits);
  const ManualEditMask manual_edits =
      call.member.role() == v1::Member::BOT ? ManualEditMask() : ManualEditMask::all_of(import.map);
  map.first = first_commit(import.map, manual_edits, call.services.now);

  v1::Imported imported;
  imported.mutable_warnings()->Add(import.warnings.begin(), import.warnings.end());
  *imported.mutable_map() = info_of(store_new_map(call, std::move(map)));
  return imported;
}

v1::Imported import_archive(const Call& call, const std::string& name, std::istream& zip) {
  v1::Imported imported;
  *imported.mutable_map() = info_of(import_archive_file(call, name, zip));
  return imported;
}

v1::Imported import_upload(const Call& call, const std::string& name) {
  if (call.request.body_file) return import_archive(call, name, *call.request.body_file);
  if (is_zip(call.request.body)) {
    std::istringstream zip(call.request.body);
    if (is_archive_file(zip)) return import_archive(call, name, zip);
  }
  return import_files(call, name, files_of(call));
}

}  // namespace

Response post_map_files(const Call& call) {
  const FileSet files = files_of(call);
  v1::MapFiles found;
  for (const std::string& path : maps_among(paths_of(files), reader_of(files))) found.add_paths(path);
  return json_response(found);
}

// Stores only the images, as uploads. An edit then adds the tileset to a map.
Response post_tileset(const Call& call) {
  const FileSet files = files_of(call);
  const std::string file = path_in_zip(call.query.text("file"));
  if (file.empty())
    throw Refused(v1::Refusal::INVALID, "Name the tileset's file in the upload with file=NAME.");
  std::vector<StarterImage> images;
  // Files that are dropped on the editor one by one arrive without their folders.
  const ReadFile read = [exact = reader_of(files)](const std::filesystem::path& path) {
    const std::optional<std::string> bytes = exact(path);
    return bytes ? bytes : exact(path.filename());
  };
  const Import import = import_tileset(file, read, keep_into(images, call.services.limits));
  store_uploads(call, views_of(images));

  const v1::Outline outline = to_message(import.map.outline);
  v1::TilesetSource source;
  *source.mutable_tileset() = outline.tilesets(0);
  *source.mutable_terrains() = outline.terrains();
  *source.mutable_corner_sets() = outline.corner_sets();
  source.mutable_warnings()->Add(import.warnings.begin(), import.warnings.end());
  return json_response(source);
}

Response post_import(const Call& call) {
  const std::string name(call.query.text("name"));
  check_map_name(name);
  require_in_own_project(call.services.reader, call.member, name);
  // Storing checks both again. Checking early avoids reading a large map for nothing.
  require_free_name(call.services.reader, name);
  project_for(call.services.reader, name);
  require_room_for_maps(call.services.reader, call.services.limits, 1);
  return json_response(import_upload(call, name), status_created);
}

}  // namespace cotile::api
