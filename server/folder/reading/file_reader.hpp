#pragma once

#include <functional>

#include "common/formats/tiled/tiled.hpp"
#include "server/folder/folder.hpp"

namespace cotile::folder {

// The images that imports have decoded, by id. Those that a change names are stored with it.
struct DecodedImage {
  std::string png;
  PixelSize size;
};
using DecodedImages = std::map<ImageId, DecodedImage>;

// Imports files from a project's folder, in which some may be replaced.
class FileReader {
 public:
  explicit FileReader(DecodedImages& images) : decoded(images) {}

  // Nothing if there is no such file.
  [[nodiscard]] std::optional<std::string> bytes_of(const Folder& folder, const std::string& reference) const;
  // A map's cells come as plain tiles. Both throw FormatError.
  tiled::TracedImport read_map(const Folder& folder, const std::string& path, const std::string& bytes);
  tiled::TracedImport read_tileset(const Folder& folder, const std::string& path);

  FileSet replaced;  // By the folder's own spelling of each path.
  DecodedImages& decoded;

 private:
  [[nodiscard]] KeepImage keeper();

  tiled::ImageCache cache_;
};

}  // namespace cotile::folder
