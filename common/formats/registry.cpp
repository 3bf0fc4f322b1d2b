#include "common/formats/registry.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ostream>
#include <ranges>

#include <fmt/core.h>

#include "common/base/text.hpp"
#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"
#include "common/edits/library/uses.hpp"
#include "common/formats/check_map.hpp"
#include "common/formats/csv/csv.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/warcraft/warcraft.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/map/projection.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;
using Role = ImportFormat::Role;
using Detect = ImportFormat::Detect;

// Runs `step`, and puts the file's name in front of any error's message.
template <typename Step>
auto naming_file(const fs::path& file, Step step) {
  const auto named = [&](const std::exception& error) {
    return FormatError(fmt::format("{}: {}", quote(file.filename().string()), error.what()));
  };
  try {
    return step();
  } catch (const FormatError& error) {
    throw named(error);
  } catch (const ImageError& error) {
    throw named(error);
  }
}

// Adapts the reader of a format that refers to no other file.
template <Import (*Parse)(std::string_view bytes, const KeepImage&)>
Import single_file(const fs::path& file, const ReadFile& read, const KeepImage& keep) {
  return naming_file(file, [&] {
    const std::optional<std::string> bytes = read(file);
    if (!bytes) throw FormatError("There is no such file. Check the path.");
    // Warcraft III terrain is recognised under any name.
    return is_warcraft_terrain(*bytes) ? import_warcraft(*bytes, keep) : Parse(*bytes, keep);
  });
}

Import import_csv(std::string_view bytes, const KeepImage& keep) {
  return read_csv(bytes).to_map(keep);
}

Import import_colours(std::string_view bytes, const KeepImage& keep) {
  return read_colours(bytes).to_map(keep);
}

Import refuse_warcraft_map(std::string_view /*bytes*/, const KeepImage& /*keep*/) {
  throw FormatError(
      "A whole Warcraft III map is read by `cotile import` only. Use that, or extract war3map.w3e.");
}

Import refuse_unknown_format(std::string_view /*bytes*/, const KeepImage& /*keep*/) {
  throw FormatError(
      fmt::format("It is not a map that cotile reads. Give a {} file.", importable_extensions()));
}

constexpr std::array import_table{
    ImportFormat{".tmx", Role::map, Detect::always, tiled::import_map},
    ImportFormat{".tmj", Role::map, Detect::always, tiled::import_map},
    ImportFormat{".json", Role::map, Detect::by_contents, tiled::import_map},
    ImportFormat{".xml", Role::map, Detect::never, tiled::import_map},
    ImportFormat{".tsx", Role::part, Detect::never, tiled::import_tileset},
    ImportFormat{".tsj", Role::part, Detect::never, tiled::import_tileset},
    ImportFormat{".tx", Role::part},
    ImportFormat{".tj", Role::part},
    ImportFormat{tiled::project_file_extension, Role::part},
    ImportFormat{".w3e", Role::map, Detect::always, single_file<import_warcraft>},
    ImportFormat{".w3x", Role::bundle, Detect::never, single_file<refuse_warcraft_map>},
    ImportFormat{".w3m", Role::bundle, Detect::never, single_file<refuse_warcraft_map>},
    ImportFormat{".csv", Role::map, Detect::if_no_other_map, single_file<import_csv>},
    ImportFormat{".tsv", Role::map, Detect::never, single_file<import_csv>},
    ImportFormat{".png", Role::part, Detect::if_no_other_map, single_file<import_colours>},
    ImportFormat{".jpg", Role::part},
    ImportFormat{".jpeg", Role::part},
    ImportFormat{".gif", Role::part},
    ImportFormat{".bmp", Role::part},
    ImportFormat{".zip", Role::bundle},
    ImportFormat{".cotile", Role::bundle},
};

template <tiled::Syntax Syntax>
void export_tiled(std::ostream& out, const ExportSource& source) {
  const std::string default_file = source.map_name + (Syntax == tiled::Syntax::xml ? ".tmx" : ".tmj");
  const std::string file = source.file.empty() ? default_file : std::string(source.file);
  if (!source.file.empty()) check_name("file", file);
  if (file.find_first_of("/\\") != std::string::npos || file.starts_with('.')) {
    throw FormatError(
        fmt::format("{} is not a plain file name. Give one such as {}.", quote(file), default_file));
  }
  write_zip(out, tiled::export_map(without_unused_art(source.load_map()), file, Syntax, source.load_png,
                                   source.folder));
}

void export_png(std::ostream& out, const ExportSource& source) {
  const Map map = source.load_map();
  render_png(out, map, pixels_of(map.outline.bounds, map.outline),
             [&](const ImageId& id) { return decode_png(source.load_png(id)); });
}

void export_csv(std::ostream& out, const ExportSource& source) {
  const Map map = source.load_map();
  const LayerId layer = layer_named(map.outline, source.layer, LayerKind::tiles).id;
  write_csv(map, layer, map.outline.bounds, [&](std::string_view line) { out << line << '\n'; });
}

void export_archive(std::ostream& out, const ExportSource& source) {
  source.write_archive(out);
}

const std::array export_table{
    ExportFormat{"tmx",
                 "TMX with images, for Tiled, Godot and Unity",
                 "tmx.zip",
                 "application/zip",
                 export_tiled<tiled::Syntax::xml>,
                 {".tmx"}},
    ExportFormat{"tmj",
                 "TMJ with images, for Phaser",
                 "tmj.zip",
                 "application/zip",
                 export_tiled<tiled::Syntax::json>,
                 {".tmj", ".json"}},
    ExportFormat{"png", "PNG of the whole map", "png", "image/png", export_png},
    ExportFormat{.name = "csv",
                 .label = "CSV of one layer's corners",
                 .extension = "csv",
                 .content_type = "text/csv; charset=utf-8",
                 .write = export_csv,
                 .takes_layer = true},
    ExportFormat{.name = "cotile",
                 .label = "Archive with history, for another server",
                 .extension = "cotile",
                 .content_type = "application/zip",
                 .write = export_archive,
                 .takes_version = false},
};

// A row with no reader if the extension is unknown.
ImportFormat import_format_of(const fs::path& file) {
  const auto* found = std::ranges::find(import_table, extension_of(file), &ImportFormat::extension);
  return found == import_table.end() ? ImportFormat{} : *found;
}

// For example, the "._" files that macOS adds to a zip.
bool is_hidden(const fs::path& file) {
  return std::ranges::any_of(file, [](const fs::path& part) { return part.string().starts_with('.'); });
}

bool is_tileset(const fs::path& file) {
  return import_format_of(file).read == tiled::import_tileset;
}

// The nearest one of the team's own, then the nearest one that an export wrote, which may be out of date.
std::vector<fs::path> project_files_of(const fs::path& map_file, std::span<const std::string> files) {
  std::map<bool, fs::path> nearest;
  for (fs::path folder = map_file; folder != folder.parent_path();) {
    folder = folder.parent_path();
    for (const fs::path file : files) {
      if (file.parent_path() == folder && is_project_file(file))
        nearest.try_emplace(file.filename() == tiled::project_file_name, file);
    }
  }
  const auto found = std::views::values(nearest);
  return {found.begin(), found.end()};
}

}  // namespace

std::span<const ImportFormat> import_formats() {
  return import_table;
}

std::string importable_extensions() {
  std::vector<std::string> known;
  for (const ImportFormat& format : import_table) {
    if (format.read != nullptr || format.role == Role::bundle) known.emplace_back(format.extension);
  }
  return join_with_or(known);
}

std::span<const ExportFormat> export_formats() {
  return export_table;
}

Import import_map(const fs::path& file, const ReadFile& read, const KeepImage& keep) {
  const auto reader = import_format_of(file).read;
  Import import = (reader != nullptr ? reader : single_file<refuse_unknown_format>)(file, read, keep);
  naming_file(file, [&] { check_map(import.map); });
  return import;
}

Import import_tileset(const fs::path& file, const ReadFile& read, const KeepImage& keep) {
  Import import = tiled::import_tileset(file, read, keep);
  naming_file(file, [&] {
    check_map(import.map);
    if (import.map.outline.tilesets.empty())
      throw FormatError("It holds a terrain's sheet or sprites. Add those as such.");
  });
  return import;
}

void add_project_types(Import& import, const fs::path& map_file, std::span<const std::string> files,
                       const ReadFile& read) {
  if (import_format_of(map_file).read != tiled::import_map) return;
  Outline& outline = import.map.outline;
  for (const fs::path& file : project_files_of(map_file, files)) {
    const std::vector<TypeDefinition> before = outline.types;
    try {
      for (TypeDefinition& type : tiled::read_project_file(file.filename(), read(file).value_or(""))) {
        type.id = TypeId{static_cast<std::uint32_t>(outline.types.size() + 1)};
        if (outline.find_type(type.name) == nullptr) outline.types.push_back(std::move(type));
      }
      naming_file(file.filename(), [&] { check_map(import.map); });
    } catch (const FormatError& error) {
      outline.types = before;
      import.warnings.push_back(
          fmt::format("The project's classes and enums are left out. {}", error.what()));
    }
  }
  give_members_their_types(import.map);
}

bool is_project_file(const fs::path& file) {
  return extension_of(file) == tiled::project_file_extension && !is_hidden(file.filename());
}

std::vector<std::string> maps_among(std::span<const std::string> files, const ReadFile& read) {
  const auto is_tiled_json = [&](const std::string& file) {
    return read(file).value_or("").find("\"orientation\"") != std::string::npos;
  };
  std::vector<std::string> maps;
  std::vector<std::string> fallbacks;
  for (const std::string& file : files) {
    const Detect detect = is_hidden(file) ? Detect::never : import_format_of(file).detect;
    if (detect == Detect::always || (detect == Detect::by_contents && is_tiled_json(file)))
      maps.push_back(file);
    if (detect == Detect::if_no_other_map) fallbacks.push_back(file);
  }
  std::ranges::sort(maps);
  return maps.empty() && fallbacks.size() == 1 && !std::ranges::any_of(files, is_tileset) ? fallbacks : maps;
}

std::string only_map_among(std::span<const std::string> files, const ReadFile& read) {
  const std::vector<std::string> maps = maps_among(files, read);
  if (maps.size() == 1) return maps.front();
  if (maps.empty() && std::ranges::any_of(files, is_tileset))
    throw FormatError("The files hold a tileset, but no map. Add the tileset to a map or a library.");
  if (maps.empty()) throw FormatError("None of the files is a map. Include a .tmx, .tmj or .w3e file.");
  throw FormatError(fmt::format("There are {} maps, such as {} and {}. Say which one to import.", maps.size(),
                                quote(maps[0]), quote(maps[1])));
}

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

}  // namespace cotile
