#include "server/folder/reading/file_reader.hpp"

#include "common/formats/check_map.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::folder {

std::optional<std::string> FileReader::bytes_of(const Folder& folder, const std::string& reference) const {
  const std::string path = folder.find(reference).value_or(reference);
  if (const auto own = replaced.find(path); own != replaced.end()) return own->second;
  return folder.has(path) ? std::optional(folder.read(path)->data()) : std::nullopt;
}

KeepImage FileReader::keeper() {
  return [this](const std::string& png, PixelSize size) {
    return decoded.try_emplace(image_id_of(png), png, size).first->first;
  };
}

tiled::TracedImport FileReader::read_map(const Folder& folder, const std::string& path,
                                         const std::string& bytes) {
  const ReadFile read = [&](const std::filesystem::path& file) {
    return file == path ? bytes : bytes_of(folder, file.generic_string());
  };
  tiled::TracedImport import = tiled::read_map(path, read, keeper(), cache_, tiled::Reading::without_terrain);
  check_map(import.map);
  return import;
}

tiled::TracedImport FileReader::read_tileset(const Folder& folder, const std::string& path) {
  const ReadFile read = [&](const std::filesystem::path& file) {
    return bytes_of(folder, file.generic_string());
  };
  return tiled::read_tileset(path, read, keeper(), cache_, tiled::Reading::without_terrain);
}

}  // namespace cotile::folder
