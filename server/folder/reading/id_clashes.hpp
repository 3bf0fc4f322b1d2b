#pragma once

#include "common/formats/tiled/text/text_tree.hpp"

namespace cotile::folder {

// Tiled and the server both give a new object or layer the file's next id. Where both have done so since
// `base`, this gives those of `local` ids that are free. One that the server has already gets the id that it
// has there. Returns whether it changed anything.
bool resolve_id_clashes(tiled::TextNode& local, tiled::TextNode& base, tiled::TextNode& server);

// The id that Tiled would give next.
std::uint32_t next_layer_id(tiled::TextNode& map);
std::uint32_t next_object_id(tiled::TextNode& map);

}  // namespace cotile::folder
