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

namespace cotile::tiled {

using Path = std::filesystem::path;

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// The most pixels in all the images of one import together.
inline constexpr std::int64_t import_pixels_max = std::int64_t{1} << 30U;

struct KeptImage {
  ImageId id;
  PixelSize size;
};

// Resolves a relative path that `file` contains.
Path resolve(const Path& file, std::string reference);

// Runs `work`, and turns any Fault into a FormatError that names the file.
auto in_file(const Path& file, const auto& work) {
  try {
    return work();
  } catch (const Fault& fault) {
    throw FormatError(fmt::format("Cannot import {}. {}", quote(file.generic_string()), fault.what()));
  }
}

class Sources {
 public:
  Sources(const ReadFile& read, const KeepImage& keep) : read_(read), keep_(keep) {}

  // The root element of a "map", "tileset" or "template" file, shared by all callers. Empty if there is no
  // such file.
  Node find(const Path& file, const char* kind);
  // Like find(), but a missing file is an error.
  Node open(const Path& file, const char* kind);

  // Takes the <image> out of an element of `file`. Nothing if it has none.
  std::optional<KeptImage> take_image(Node owner, const Path& file);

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
  KeptImage load_image(const Path& file, std::string_view colour_key);

  const ReadFile& read_;
  const KeepImage& keep_;
  std::map<Path, Parsed> documents_;
  std::map<std::pair<Path, std::string>, KeptImage> images_;  // By file and colour key.
  std::size_t bytes_ = 0;
  std::int64_t pixels_ = 0;
  std::vector<std::string> warnings_;
};

// 0xAARRGGBB, from six or eight digits with or without "#".
std::uint32_t parse_colour(std::string_view text);

}  // namespace cotile::tiled
