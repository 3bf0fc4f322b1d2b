#pragma once

// The list of file formats. The command and the routes read it here, and the editor at /api/v1/formats.
// To add a format, put its reader or writer in a folder of its own, and add a row in registry.cpp.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/core/format.hpp"

namespace cotile {

struct ImportFormat {
  enum class Role : std::uint8_t {
    map,
    part,    // Usually a file that a map refers to, such as a tileset.
    bundle,  // A container with a map inside.
  };
  // When a file in a folder or zip is taken to be the map.
  enum class Detect : std::uint8_t { never, always, by_contents, if_no_other_map };

  std::string_view extension;
  Role role;
  Detect detect = Detect::never;
  // Null if the file cannot be imported by itself.
  Import (*read)(const std::filesystem::path&, const ReadFile&, const KeepImage&) = nullptr;
};

// What an export is made from. Each format loads only what it needs.
struct ExportSource {
  std::string map_name;
  std::filesystem::path folder;  // The map's, within its project.
  std::string_view file;         // The name of the map's file inside a zip; empty for the default.
  std::string_view layer;        // Empty for the lowest tile layer.
  std::function<Map()> load_map;
  std::function<void(std::ostream&)> write_archive;
  LoadPng load_png;
};

struct ExportFormat {
  std::string_view name;
  std::string_view label;
  std::string_view extension;  // Without a leading dot.
  std::string_view content_type;
  void (*write)(std::ostream&, const ExportSource&);
  // `cotile export` unpacks the zip if the output file has one of these extensions.
  std::vector<std::string_view> unpacked_extensions;
  bool takes_version = true;
  bool takes_layer = false;
};

std::span<const ImportFormat> import_formats();
std::span<const ExportFormat> export_formats();
// As a list in words.
std::string importable_extensions();

// Reads a file in the format that its extension names, and validates the map. Throws FormatError.
Import import_map(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep);

// Reads a Tiled tileset, under any name, into a blank map that has just that one. Throws FormatError.
Import import_tileset(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep);

// Gives the map the classes and enums of the nearest Tiled project file among `files`, in its folder or
// above.
void add_project_types(Import& import, const std::filesystem::path& map_file,
                       std::span<const std::string> files, const ReadFile& read);
bool is_project_file(const std::filesystem::path& file);

// The maps among the files of a folder or zip, sorted. The paths must be relative to its top.
std::vector<std::string> maps_among(std::span<const std::string> files, const ReadFile& read);
// The same, but throws FormatError unless there is exactly one.
std::string only_map_among(std::span<const std::string> files, const ReadFile& read);

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace cotile
