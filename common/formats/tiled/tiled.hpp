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
// same map always gives the same bytes.
FileSet export_map(const Map& map, const std::string& file_name, Syntax syntax, const LoadPng& load);

}  // namespace cotile::tiled
