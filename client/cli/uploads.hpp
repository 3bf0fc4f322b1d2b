#pragma once

// Getting local files to the server.

#include <filesystem>
#include <optional>
#include <string>

#include "client/cpp/cotile/sdk/endpoint.hpp"

namespace cotile::cli {

// Returns the image's id.
std::string upload_image(const Endpoint& endpoint, const std::string& path);

struct Upload {
  std::string file;
  std::string bytes;
};

// Each zips the file with those that it refers to. A map also gets the nearest Tiled project file.
Upload zip_map(const std::filesystem::path& file);
Upload zip_tileset(const std::filesystem::path& file);

std::optional<std::string> read_if_there(const std::filesystem::path& path);

}  // namespace cotile::cli
