#pragma once

#include <functional>

#include "common/formats/tiled/tiled.hpp"
#include "server/folder/folder.hpp"

namespace cotile::folder {

// Gives each image that one file shows a path. An image that is new to the file is written to the folder.
class ImagePaths {
 public:
  // It replaces the images in the file's record by those that are asked for.
  ImagePaths(Folder& folder, ProjectFile& file);

  // The path as the file spells it. `owner` says what shows the image, and `stem` is the path for a new file.
  // `png` is needed only if `id` is not that of a stored image.
  std::string source_of(const std::string& owner, const ImageId& id, const std::string& stem,
                        const std::function<std::string()>& png = {});

 private:
  [[nodiscard]] bool can_overwrite(const std::string& path, const std::string& owner) const;
  // Returns its path.
  std::string write_image(const std::string& owner, const std::string& stem, std::string png);

  Folder& folder_;
  ProjectFile& file_;
  std::map<std::string, stored::FileRecord::Image> earlier_;
};

// Has the file's record know the images that an import of it has read.
void note_imported_images(ProjectFile& file, const tiled::TracedImport& import);

// Owners that stand for images which cotile draws or cuts out itself.
inline constexpr std::string_view baked_owner = "terrain";
inline constexpr std::string_view sprite_owner = "sprite";

}  // namespace cotile::folder
