#include "server/store/maps/images.hpp"

#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/garbage_list.hpp"

namespace cotile {
namespace {

// The stored bytes differ only if they are damaged, so uploading an image again repairs it.
void write_image_row(Database& database, const ImageId& id, std::string_view png, PixelSize size,
                     std::int64_t parts) {
  database.run(
      "INSERT INTO images (id, width, height, png, parts) VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT (id) DO UPDATE SET png = excluded.png, parts = excluded.parts "
      "WHERE images.parts <> excluded.parts OR images.png <> excluded.png",
      id, size.width, size.height, Blob{png}, parts);
}

void discard_parts(Database& database, const ImageId& id) {
  Rows row = database.query("SELECT parts FROM images WHERE id = ? AND parts <> 0", id);
  if (row.next()) add_garbage(database, {Garbage::Kind::image_parts, row.integer(0)});
}

}  // namespace

ImageId image_id_of(std::string_view png) {
  return hex_digest(png);
}

ImageId add_image(Database& database, std::string_view png, PixelSize size) {
  ImageId id = image_id_of(png);
  write_image_row(database, id, png, size, /*parts=*/0);
  return id;
}

void add_image_of_parts(Database& database, const ImageId& id, PixelSize size, std::int64_t parts) {
  discard_parts(database, id);
  write_image_row(database, id, /*png=*/{}, size, parts);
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
