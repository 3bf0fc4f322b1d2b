#include "server/api/art_loader.hpp"

#include "common/image/png.hpp"
#include "common/wire/refused.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::api {

LoadImage art_loader(Database& reader) {
  static constexpr std::int64_t art_pixels_max = 2 * image_pixels_max;
  return [&reader, pixels = std::int64_t{0}](const ImageId& id) mutable {
    const PixelSize size = read_image_size(reader, id).value();
    pixels += std::int64_t{size.width} * size.height;
    if (pixels > art_pixels_max) {
      throw Refused(
          v1::Refusal::TOO_LARGE,
          "The picture needs over {} pixels of art, which is the limit. Ask for a smaller part of the "
          "map, or use `cotile render`.",
          art_pixels_max);
    }
    return decode_png(read_image(reader, id).value());
  };
}

}  // namespace cotile::api
