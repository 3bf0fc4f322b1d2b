#include <algorithm>
#include <filesystem>
#include <tuple>

#include "client/cli/commands.hpp"
#include "client/cli/files.hpp"
#include "client/cli/maps/warcraft_archive.hpp"
#include "client/cli/output.hpp"
#include "client/cli/uploads.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/base/text.hpp"
#include "common/formats/registry.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/zip/zip.hpp"

namespace cotile::cli {
namespace exchange_topic {

namespace fs = std::filesystem;

constexpr Parameter file_argument{"FILE", "", "A map file, or a folder or zip that holds one", read_path};
constexpr Parameter inner_option{"--map-file", "PATH", "Which map, where a folder or zip holds several",
                                 read_path};
constexpr Parameter output_option{"-o,--output", "FILE", "Its extension chooses the format", read_path};

fs::path map_in_folder(const fs::path& folder) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    files.push_back(entry.path().lexically_relative(folder));
  return folder / only_map_among(files, [&](const fs::path& file) { return read_if_there(folder / file); });
}

Upload upload_for(const fs::path& path, const std::optional<fs::path>& inner) {
  if (fs::is_directory(path)) return zip_map(inner ? path / *inner : map_in_folder(path));
  const std::string extension = extension_of(path);
  if (extension == ".w3x" || extension == ".w3m") return {"war3map.w3e", terrain_of_warcraft_map(path)};
  return zip_map(path);
}

v1::Imported import_path(Api api, std::string_view name, const fs::path& path,
                         const std::optional<fs::path>& inner) {
  const std::string extension = extension_of(path);
  if (!fs::is_directory(path) && (extension == ".zip" || extension == ".cotile")) {
    std::ifstream zip = open_file(path);
    return api.import_map(name, inner.value_or(path.filename()).string(), zip);
  }
  Upload upload = upload_for(path, inner);
  return api.import_map(name, upload.file, std::move(upload.bytes));
}

void import_file(const Arguments& arguments) {
  const v1::Imported imported = import_path(Api(arguments.endpoint()), arguments[map_argument],
                                            arguments[file_argument], arguments.find(inner_option));
  for (const std::string& warning : imported.warnings()) note(warning);
}

void save(const fs::path& path, std::string_view bytes) {
  write_file(path, [&](std::ostream& out) { out << bytes; });
}

// The map is written last, so that it never refers to an image that is not there yet.
void unpack_beside(const fs::path& map_file, const FileSet& files) {
  const std::string name = map_file.filename();
  for (const auto& [path, bytes] : files) {
    if (path == name) continue;
    const fs::path target = map_file.parent_path() / path;
    if (target.has_parent_path()) fs::create_directories(target.parent_path());
    // Tiled keeps its own settings in a project file.
    const auto present = is_project_file(target) ? read_if_there(target) : std::nullopt;
    save(target, present ? tiled::merged_project_file(target, *present, bytes) : bytes);
  }
  save(map_file, files.at(name));
}

bool is_unpacked(const ExportFormat& format, const fs::path& output) {
  return std::ranges::count(format.unpacked_extensions, extension_of(output)) > 0;
}

std::string export_choices() {
  std::string lines;
  for (const ExportFormat& format : export_formats()) {
    std::vector<std::string> endings(format.unpacked_extensions.begin(), format.unpacked_extensions.end());
    endings.push_back(fmt::format(".{}", format.extension));
    lines += fmt::format("\n  {:<26}{}", join_with_or(endings), format.label);
  }
  return lines;
}

const ExportFormat& format_for(const fs::path& output) {
  // "a.tmj.zip" names its format in full. "a.zip" gets the first format that is a zip.
  for (const std::string& ending :
       {extension_of(output.stem()) + extension_of(output), extension_of(output)}) {
    for (const ExportFormat& format : export_formats()) {
      const bool matches = !ending.empty() && fmt::format(".{}", format.extension).ends_with(ending);
      if (matches || is_unpacked(format, output)) return format;
    }
  }
  throw UsageError(
      fmt::format("{} names no format. End it with one of these:{}", output.string(), export_choices()));
}

void export_file(const Arguments& arguments) {
  const fs::path output = arguments[output_option];
  const ExportFormat& format = format_for(output);
  const bool unpacks = is_unpacked(format, output);
  ExportQuery query{.format = std::string(format.name),
                    .version = arguments.find(version_option).value_or(""),
                    .layer = arguments.find(layer_option).value_or("")};
  if (unpacks) query.file = output.filename();

  const Api api(arguments.endpoint());
  const std::string map = arguments[map_argument];
  if (output.has_parent_path() && !fs::exists(output.parent_path())) {
    std::ignore = api.map(map);  // So that a wrong name leaves no folder behind.
    fs::create_directories(output.parent_path());
  }
  if (unpacks) {
    unpack_beside(output, read_zip(api.export_map(map, query)));
  } else {
    write_file(output, [&](std::ostream& out) { api.export_map(map, query, out); });
  }
}

}  // namespace exchange_topic

Commands exchange_commands() {
  using namespace exchange_topic;
  return {
      {.name = "import",
       .summary = "Make a new map from another program's file, or from an archive",
       .required = {map_argument, file_argument},
       .optional = {inner_option},
       .details = fmt::format("Reads {}.\nTilesets, templates and images are found from the map's own paths. "
                              "What is left out\nis said on standard error.",
                              importable_extensions()),
       .examples = {"cotile import desert maps/desert.tmx", "cotile import ponds ponds.w3x",
                    "cotile import town assets.zip --map-file maps/town.tmj"},
       .run = import_file},
      {.name = "export",
       .summary = "Write a map for Tiled, an engine or another server",
       .required = {map_argument, output_option},
       .optional = {version_option, layer_option},
       .details = "The file's extension chooses the format. Without .zip, images go beside the map." +
                  export_choices(),
       .examples = {"cotile export island -o game/maps/island.tmj",
                    "cotile export island --version beta -o island.tmx.zip",
                    "cotile export island -o island.cotile"},
       .run = export_file},
  };
}

}  // namespace cotile::cli
