#include "common/image/other_formats.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <stb/stb_image.h>

#include "common/image/png.hpp"

namespace cotile {

std::string as_png(std::string bytes) {
  // The library reads further formats, which Tiled does not.
  constexpr std::array<std::string_view, 3> signatures{"\xFF\xD8\xFF", "GIF8", "BM"};
  if (std::ranges::none_of(signatures, [&](std::string_view start) { return bytes.starts_with(start); }))
    return bytes;

  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  PixelSize size;
  stbi_info_from_memory(data, length, &size.width, &size.height, nullptr);
  if (std::abs(std::int64_t{size.width} * size.height) > image_pixels_max) {
    throw ImageError(fmt::format("The image is {}x{} pixels, and the limit is {} pixels. Split it.",
                                 size.width, size.height, image_pixels_max));
  }
  int channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, &channels, sizeof(Rgba)),
      stbi_image_free);
  if (!pixels || size.width < 1 || size.height < 1)
    throw ImageError("The image file is damaged or cut short. Export it again from your image editor.");
  Image image(size);
  std::memcpy(static_cast<void*>(image.row(0).data()), pixels.get(),
              static_cast<std::size_t>(image.rect().area()) * sizeof(Rgba));
  return encode_png(image);
}

}  // namespace cotile
