#pragma once

// Loads and caches the files of one import, and enforces its size limits.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/formats/core/format.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/formats/tiled/tiled.hpp"

namespace cotile::tiled {

using Path = std::filesystem::path;

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// The most pixels in all the images of one import together.
inline constexpr std::int64_t import_pixels_max = std::int64_t{1} << 30U;

// Resolves a relative path that `file` contains.
Path resolve(const Path& file, std::string reference);

// Puts the folder in front of each relative path in a property of the type `file`.
void prefix_file_properties(Node node, const Path& folder);

// Runs `work`, and turns any Fault into a FormatError that names the file.
auto in_file(const Path& file, const auto& work) {
  try {
    return work();
  } catch (const Fault& fault) {
    throw FormatError(fmt::format("Cannot import {}. {}", quote(file.generic_string()), fault.what()));
  }
}

Fault missing_file(std::string_view kind, const Path& file);

class Sources {
 public:
  Sources(const ReadFile& read, const KeepImage& keep, ImageCache& images)
      : read_(read), keep_(keep), images_(images) {}

  // The root element of a "map", "tileset" or "template" file, shared by all callers. Empty if there is no
  // such file.
  Node find(const Path& file, const char* kind);
  // Like find(), but a missing file is an error.
  Node open(const Path& file, const char* kind);

  // Takes the <image> out of an element of `file`. Nothing if it has none. If its file is missing, that
  // throws a Fault, unless `missing` is given. That gets the path, and the element stays.
  std::optional<KeptImage> take_image(Node owner, const Path& file, std::optional<Path>* missing = nullptr);
  // The file of each image that has been taken. It is empty for an embedded one.
  [[nodiscard]] const std::map<ImageId, Path>& image_files() const { return image_files_; }

  // Counts towards import_bytes_max.
  void spend(std::size_t bytes);

  // Duplicate warnings are dropped.
  void warn(const std::string& warning);
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Parsed {
    Document document;
    std::size_t bytes = 0;
  };

  void parse(std::string_view text, const Path& file, Document& document);
  KeptImage keep_image(std::string bytes, const Path& file, std::string_view colour_key);

  const ReadFile& read_;
  const KeepImage& keep_;
  std::map<Path, Parsed> documents_;
  ImageCache& images_;
  std::map<ImageId, Path> image_files_;
  std::size_t bytes_ = 0;
  std::int64_t pixels_ = 0;
  std::vector<std::string> warnings_;
};

// 0xAARRGGBB, from six or eight digits with or without "#".
std::uint32_t parse_colour(std::string_view text);

}  // namespace cotile::tiled
