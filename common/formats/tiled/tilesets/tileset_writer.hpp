#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "common/formats/core/format.hpp"
#include "common/formats/tiled/objects.hpp"
#include "common/formats/tiled/stack.hpp"
#include "common/image/image.hpp"

namespace cotile::tiled {

// Sets the attributes that give a tileset's name and measures.
void write_measures(Node node, const Tileset& tileset);
// Writes all of a tileset but its images, into an element that has its measures.
void write_details(Node node, const Tileset& tileset, const Outline& outline);
// Adds it as the owner's first child.
void add_image_element(Node owner, std::string_view source, PixelSize size);
// A name that is safe on any file system and in a URL.
std::string safe_file_name(std::string_view name);

// Writes a map's tilesets, then its sheets and sprites as more tilesets, and gathers their images.
class TilesetWriter {
 public:
  TilesetWriter(const Outline& outline, const LoadPng& load, FileSet& files, Path folder)
      : outline_(outline), load_(load), files_(files), folder_(std::move(folder)) {}

  void write(Node map);

  // Adds an <image> element for a whole PNG file, as the owner's first child.
  void add_image(Node owner, std::string png, PixelSize size);

  [[nodiscard]] const SheetNumbers& sheet_numbers() const { return sheet_numbers_; }
  // Nothing for a plain shape.
  [[nodiscard]] std::optional<ObjectArt> art_of(const Object& object) const;

 private:
  Node add_tileset(Node map, const Tileset& tileset);
  void add_picture(Node tile, const TilePicture& picture);
  void write_tileset(Node map, const Tileset& tileset);
  void write_sheet(Node map, const Terrain& terrain);
  void write_sprites(Node map);
  const Image& decoded(const ImageId& id);

  const Outline& outline_;
  const LoadPng& load_;
  FileSet& files_;
  Path folder_;  // The map's, within its project.
  Names names_;
  std::uint32_t next_number_ = 1;
  std::map<const Tileset*, ExactPoint> anchors_;
  SheetNumbers sheet_numbers_;
  std::map<SpriteId, ObjectArt> sprites_;
  // Caches only the last image, since the parts of an atlas are written one after another.
  ImageId decoded_id_;
  Image decoded_;
};

}  // namespace cotile::tiled
