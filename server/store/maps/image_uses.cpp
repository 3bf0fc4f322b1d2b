#include "server/store/maps/image_uses.hpp"

#include <string_view>

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

// Added to each upload's size, for the rows that even the smallest image takes.
constexpr std::int64_t upload_overhead_bytes = 1'024;

constexpr std::string_view select_unused_images =
    "SELECT id FROM images WHERE NOT EXISTS (SELECT 1 FROM image_uses WHERE image = id) "
    "AND NOT EXISTS (SELECT 1 FROM uploads WHERE image = id AND uploaded_ms >= ?)";

bool is_in_any_map(Database& database, const ImageId& image) {
  return database.query("SELECT 1 FROM image_uses WHERE image = ? LIMIT 1", image).next();
}

bool is_in_a_map_seen_by(Database& database, const v1::Member& member, const ImageId& image) {
  constexpr std::string_view uses = "SELECT 1 FROM image_uses JOIN maps ON id = map WHERE image = ?";
  constexpr std::string_view outside_trash = "AND deleted_ms IS NULL";
  constexpr std::string_view of_member =
      "AND EXISTS (SELECT 1 FROM member_maps WHERE member = ? AND member_maps.map IN (id, project))";
  if (member.role() == v1::Member::ADMIN)
    return database.query(fmt::format("{} LIMIT 1", uses), image).next();
  if (member.maps().empty())
    return database.query(fmt::format("{} {} LIMIT 1", uses, outside_trash), image).next();
  return database.query(fmt::format("{} {} {}", uses, outside_trash, of_member), image, member.id()).next();
}

}  // namespace

void record_upload(Database& database, const ImageId& image, MemberId member, UnixMs now) {
  database.run(
      "INSERT INTO uploads (image, member, uploaded_ms, bytes) SELECT id, ?, ?, length(png) + ? + "
      "(SELECT coalesce(sum(length(data)), 0) FROM image_parts WHERE parts = images.parts) FROM images "
      "WHERE id = ? ON CONFLICT (image, member) DO UPDATE SET uploaded_ms = excluded.uploaded_ms",
      member, now, upload_overhead_bytes, image);
}

void record_use(Database& database, const ImageId& image, MapId map) {
  database.run("INSERT INTO image_uses (image, map) VALUES (?, ?) ON CONFLICT DO NOTHING", image, map);
}

void record_import(Database& database, const ImageId& image, MapId map, MemberId member, UnixMs now) {
  if (!is_in_any_map(database, image)) record_upload(database, image, member, now);
  record_use(database, image, map);
}

std::optional<PixelSize> usable_image_size(Database& database, const v1::Member& member,
                                           const ImageId& image) {
  const bool uploaded =
      database.query("SELECT 1 FROM uploads WHERE image = ? AND member = ?", image, member.id()).next();
  if (!uploaded && !is_in_a_map_seen_by(database, member, image)) return std::nullopt;
  return read_image_size(database, image);
}

bool remove_one_use_by(Database& database, MapId map) {
  const std::vector<ImageId> images =
      all_strings(database.query("SELECT image FROM image_uses WHERE map = ? LIMIT 1", map));
  for (const ImageId& image : images) {
    database.run("DELETE FROM image_uses WHERE image = ? AND map = ?", image, map);
    if (!is_in_any_map(database, image)) remove_image(database, image);
  }
  return !images.empty();
}

std::vector<ImageId> unused_images(Database& database, UnixMs before) {
  return all_strings(database.query(select_unused_images, before));
}

void remove_if_unused(Database& database, const ImageId& image, UnixMs before) {
  if (database.query(fmt::format("{} AND id = ?", select_unused_images), before, image).next()) {
    remove_image(database, image);
  }
}

}  // namespace cotile
