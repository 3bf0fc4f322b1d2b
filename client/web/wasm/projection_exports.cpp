// Between cells and pixels. A spot counts cells, with fractions.

#include <algorithm>

#include "bridge.hpp"
#include "client.hpp"

namespace cotile::web {
namespace {

// The page may ask before the first outline has come.
PixelSize tile_size() {
  const PixelSize tile = shown_map().outline.tile;
  return {std::max(tile.width, 1), std::max(tile.height, 1)};
}

}  // namespace

COTILE_EXPORT(pixel_of_spot) {
  Request request;
  const double x = request.number();
  const double y = request.number();
  Reply().numbers(x * tile_size().width, y * tile_size().height);
}

COTILE_EXPORT(spot_of_pixel) {
  Request request;
  const double x = request.number();
  const double y = request.number();
  Reply().numbers(x / tile_size().width, y / tile_size().height);
}

COTILE_EXPORT(pixels_of_cells) {
  Reply().rect(pixels_of(Request().rect<unit::Cells>(), tile_size()));
}

COTILE_EXPORT(cells_touching) {
  Reply().rect(cells_touching(Request().rect<unit::Pixels>(), tile_size()));
}

}  // namespace cotile::web
