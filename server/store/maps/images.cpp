#include "server/store/maps/images.hpp"

#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/staging.hpp"

namespace cotile {
namespace {

using OnStored = std::function<void(Database&, const ImageId&)>;

// Its own row, and those that say who uploaded it and which map uses it.
constexpr std::size_t image_rows_bytes = 8 * row_bytes;

// The stored bytes differ only if they are damaged, so uploading an image again repairs it.
void write_image_row(Database& database, const ImageId& id, const NewImage& image, std::int64_t parts) {
  database.run(
      "INSERT INTO images (id, width, height, png, parts) VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT (id) DO UPDATE SET png = excluded.png, parts = excluded.parts "
      "WHERE images.parts <> excluded.parts OR images.png <> excluded.png",
      id, image.size.width, image.size.height, Blob{image.png}, parts);
}

void discard_parts(Database& database, const ImageId& id) {
  Rows row = database.query("SELECT parts FROM images WHERE id = ? AND parts <> 0", id);
  if (row.next()) add_garbage(database, {Garbage::Kind::image_parts, row.integer(0)});
}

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
    discard_parts(writer, id);
    write_image_row(writer, id, {.size = image.size}, parts.id());
    on_stored(writer, id);
  });
}

}  // namespace

ImageId image_id_of(std::string_view png) {
  return hex_digest(png);
}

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

ImageId add_image(Database& database, std::string_view png, PixelSize size) {
  ImageId id = image_id_of(png);
  write_image_row(database, id, {png, size}, /*parts=*/0);
  return id;
}

void remove_image(Database& database, const ImageId& id) {
  discard_parts(database, id);
  database.run("DELETE FROM uploads WHERE image = ?", id);
  database.run("DELETE FROM images WHERE id = ?", id);
}

std::optional<PixelSize> read_image_size(Database& database, const ImageId& id) {
  Rows rows = database.query("SELECT width, height FROM images WHERE id = ?", id);
  if (!rows.next()) return std::nullopt;
  return PixelSize{rows.integer<std::int32_t>(0), rows.integer<std::int32_t>(1)};
}

std::optional<std::string> read_image(Database& database, const ImageId& id) {
  Rows rows = database.query(
      "SELECT coalesce(data, png) FROM images LEFT JOIN image_parts USING (parts) WHERE id = ? ORDER BY "
      "start",
      id);
  if (!rows.next()) return std::nullopt;
  std::string png(rows.bytes(0));
  while (rows.next()) png += rows.bytes(0);
  return png;
}

}  // namespace cotile
