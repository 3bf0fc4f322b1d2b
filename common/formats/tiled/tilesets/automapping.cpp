#include "common/formats/tiled/tilesets/automapping.hpp"

#include <array>

#include "common/formats/tiled/document/base64.hpp"
#include "common/image/png.hpp"

namespace cotile::tiled {

bool is_automapping_tileset(std::string_view source) {
  return source.ends_with(":/automap-tiles.tsx");
}

void put_automapping_tileset(Node node) {
  constexpr std::int32_t side = 32;
  constexpr std::array<Rgba, 5> colours{{{220, 70, 70, 160},
                                         {150, 150, 150, 160},
                                         {70, 190, 90, 160},
                                         {230, 180, 50, 160},
                                         {80, 130, 230, 160}}};
  Image image({side * static_cast<std::int32_t>(colours.size()), side});
  for_each_point(image.rect(), [&](Pixel pixel) {
    image.at(pixel) = colours.at(static_cast<std::size_t>(pixel.x / side));
  });
  set_text(node, "name", "AutoMap Rules");
  set_number(node, "tilewidth", side);
  set_number(node, "tileheight", side);
  node.append_child("image").append_child("data").text().set(base64_of(encode_png(image)).c_str());
}

}  // namespace cotile::tiled
