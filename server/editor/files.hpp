#pragma once

#include <span>
#include <string_view>

namespace cotile::editor {

struct File {
  std::string_view path;  // Such as "/main.js".
  std::string_view content_type;
  std::string_view hash;
  std::string_view bytes;
  std::string_view gzipped;
};

// The bundled editor. embed.mjs writes the definition.
std::span<const File> files();

}  // namespace cotile::editor
