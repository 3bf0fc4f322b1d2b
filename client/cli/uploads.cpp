#include "client/cli/uploads.hpp"

#include <sstream>
#include <utility>

#include "client/cli/files.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/formats/core/paths.hpp"
#include "common/formats/registry.hpp"
#include "common/formats/zip/zip.hpp"

namespace cotile::cli {
namespace {

namespace fs = std::filesystem;

// The path with each part spelled as on the disk, since a map from Windows may use other letter cases.
fs::path spelled_as_on_disk(const fs::path& path) {
  if (fs::exists(path) || !path.has_relative_path()) return path;
  const fs::path folder = spelled_as_on_disk(path.parent_path());
  PathIndex names;
  std::error_code unreadable;
  for (const fs::path& entry : fs::directory_iterator(folder, unreadable)) names.add(entry.filename());
  return folder / names.find(path.filename()).value_or(path.filename());
}

// A trial import finds the files that are needed, and reports errors with local paths.
Upload zip_with_dependencies(const fs::path& file, FileSet files,
                             Import (*import)(const fs::path&, const ReadFile&, const KeepImage&)) {
  const ReadFile read_and_note = [&](const fs::path& path) {
    std::optional<std::string> bytes = read_if_there(spelled_as_on_disk(path));
    if (bytes) files[path_in_zip(path)] = *bytes;
    return bytes;
  };
  int images = 0;
  import(file, read_and_note, [&](const std::string&, PixelSize) { return std::to_string(++images); });

  std::ostringstream zip;
  write_zip(zip, files);
  return {path_in_zip(file), std::move(zip).str()};
}

fs::path whole_path_of(const fs::path& file) {
  open_file(file);
  return fs::absolute(file).lexically_normal();
}

FileSet project_files_above(fs::path folder) {
  FileSet files;
  while (folder != folder.parent_path()) {
    folder = folder.parent_path();
    std::error_code unreadable;
    for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
      if (is_project_file(file) && fs::is_regular_file(file)) files[path_in_zip(file)] = read_file(file);
    }
  }
  return files;
}

}  // namespace

std::string upload_image(const Endpoint& endpoint, const std::string& path) {
  try {
    return Api(endpoint).upload_image(read_file(path)).id();
  } catch (const Refused& refused) {
    throw Refused(refused.code(), "{}: {}", path, refused.what());
  }
}

Upload zip_map(const fs::path& file) {
  const fs::path whole_path = whole_path_of(file);
  return zip_with_dependencies(whole_path, project_files_above(whole_path), import_map);
}

Upload zip_tileset(const fs::path& file) {
  return zip_with_dependencies(whole_path_of(file), {}, import_tileset);
}

std::optional<std::string> read_if_there(const fs::path& path) {
  if (!fs::is_regular_file(path)) return std::nullopt;
  return read_file(path);
}

}  // namespace cotile::cli
