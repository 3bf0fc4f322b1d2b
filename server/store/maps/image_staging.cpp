#include "server/store/maps/image_staging.hpp"

#include "server/store/database.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/staging.hpp"

namespace cotile {
namespace {

using OnStored = std::function<void(Database&, const ImageId&)>;

// Its own row, and those that say who uploaded it and which map uses it.
constexpr std::size_t image_rows_bytes = 8 * row_bytes;

void store_in_parts(const WriteToStore& write, const NewImage& image, const OnStored& on_stored) {
  const ImageId id = image_id_of(image.png);
  Staging parts(write, Garbage::Kind::image_parts);
  for (std::size_t start = 0; start < image.png.size(); start += slice_bytes) {
    parts.write()([&](Database& writer) {
      writer.run("INSERT INTO image_parts (parts, start, data) VALUES (?, ?, ?)", parts.id(), start,
                 Blob{image.png.substr(start, slice_bytes)});
    });
  }
  parts.finish([&](Database& writer) {
    add_image_of_parts(writer, id, image.size, parts.id());
    on_stored(writer, id);
  });
}

}  // namespace

void store_images(const WriteToStore& write, std::span<const NewImage> images, const OnStored& on_stored) {
  WriteSteps small_images;
  for (const NewImage& image : images) {
    if (image.png.size() > slice_bytes) {
      store_in_parts(write, image, on_stored);
      continue;
    }
    small_images.emplace_back([&](Database& writer) {
      on_stored(writer, add_image(writer, image.png, image.size));
      return image_rows_bytes + image.png.size();
    });
  }
  write_in_slices(write, small_images);
}

}  // namespace cotile
