#pragma once

// Converts between Tiled's JSON and the equivalent XML tree.

#include <string>
#include <string_view>

#include "common/formats/tiled/document/tree.hpp"

namespace cotile::tiled {

// Reads a map, a tileset or a template. The document stays empty if the text is none of these.
void parse_json(std::string_view text, Document& document);

// For a map or a tileset. Cells in base64 get no keys for their encoding.
std::string json_of(Node map);

}  // namespace cotile::tiled
