#pragma once

// Tiled's maps, in XML and JSON. Both directions throw FormatError.

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/formats/core/format.hpp"

namespace cotile::tiled {

enum class Syntax : std::uint8_t { xml, json };

// Reads the map, and the tilesets, templates and images that it names.
Import import_map(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep);

enum class Reading : std::uint8_t {
  with_tags,        // Rebuilds the terrains, sprites and stacks of layers that an export has recorded.
  without_terrain,  // Each layer of the file is one layer, and each cell holds a plain tile.
};
struct KeptImage {
  ImageId id;
  PixelSize size;
};
// By file and colour key. Imports from one folder can share it, so that each image is decoded once.
using ImageCache = std::map<std::pair<std::filesystem::path, std::string>, KeptImage>;

struct TilesetOrigin {
  std::uint32_t first_gid = 0;
  std::string source;  // As the file spells it; empty for an embedded tileset.
  std::filesystem::path file;
  bool is_listed = true;  // False if only a template names it.
};
// An import, with where its parts came from.
struct TracedImport : Import {
  std::map<TilesetId, TilesetOrigin> tilesets;
  std::map<ImageId, std::filesystem::path> images;
};
TracedImport read_map(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep,
                      ImageCache& images, Reading reading);
TracedImport read_tileset(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep,
                          ImageCache& images, Reading reading);

// Makes a blank map that uses this tileset.
Import import_tileset(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep);

// Classes and enums are in a file of Tiled's project, not in its maps.
inline constexpr const char* project_file_extension = ".tiled-project";
inline constexpr const char* project_file_name = "cotile.tiled-project";
std::vector<TypeDefinition> read_project_file(const std::filesystem::path& file, std::string_view text);
std::string write_project_file(const std::vector<TypeDefinition>& types);
// The present file, with the exported types added or put in the place of those with their names.
std::string merged_project_file(const std::filesystem::path& file, std::string_view present,
                                std::string_view exported);

// Release 0.1 kept classes, types, polygons and much else in `extras`. These move that into the typed fields,
// and leave alone what they cannot read. `grid` gives the map's tile size and projection.
void upgrade_extras(Object& object, const Outline& grid);
void upgrade_extras(Layer& layer);
void upgrade_extras(Outline& outline);

// Returns the map as `file_name`, with embedded tilesets, its images, and a project file if it has types. The
// same map always gives the same bytes. `folder` is the map's, within its project.
FileSet export_map(const Map& map, const std::string& file_name, Syntax syntax, const LoadPng& load,
                   const std::filesystem::path& folder = {});

}  // namespace cotile::tiled
