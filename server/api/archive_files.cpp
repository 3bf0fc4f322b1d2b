#include "server/api/archive_files.hpp"

#include <set>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/formats/check_map.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/image/png.hpp"
#include "server/access/members.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/spool.hpp"
#include "server/history/archive_import.hpp"
#include "server/store/maps/image_staging.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::api {
namespace {

// Parts are numbered from 1.
std::string archive_part_path(int number) {
  return number == 1 ? "map.binpb" : fmt::format("map.{}.binpb", number);
}

std::string archive_image_path(const ImageId& id) {
  return "images/" + id + ".png";
}

// Exports and imports count alike, so that a server can import whatever it exports.
class ArchiveSize {
 public:
  explicit ArchiveSize(const Limits& limits) : limits_(limits) {}

  // Each file counts for a little more than its bytes, so that the zip is never larger than the count.
  void add(std::string_view file) {
    constexpr std::int64_t header_bytes = 512;
    constexpr std::int64_t bytes_per_added_byte = 1'000;
    bytes_ += header_bytes + std::ssize(file) + (std::ssize(file) / bytes_per_added_byte);
    if (bytes_ <= limits_[Limit::archive_bytes]) return;
    throw limits_.refuse(Limit::archive_bytes, "The archive is too large once it is unpacked.",
                         "Delete some of the map's versions, or export a duplicate, which has no history.");
  }

 private:
  const Limits& limits_;
  std::int64_t bytes_ = 0;
};

void add_parts(const Call& call, std::istream& zip, ArchiveImport& import, ArchiveSize& size) {
  int next_number = 1;
  for_each_zip_file(zip, [&](const std::string& path, const UnpackFile& unpack) {
    if (path != archive_part_path(next_number)) return;
    if (call.request.abandoned.stop_requested()) throw client_gone();
    const std::string bytes = unpack();
    size.add(bytes);
    stored::Archive part;
    if (!part.ParseFromString(bytes)) throw damaged_archive();
    import.add(std::move(part));
    ++next_number;
  });
  if (!import.has_all_parts()) throw damaged_archive();
}

void add_images(const Call& call, std::istream& zip, const ArchiveImport& import, ArchiveSize& size) {
  std::set<std::string> missing;
  for (const ImageId& id : import.images()) missing.insert(archive_image_path(id));
  const auto note_owners = [&](Database& writer, const ImageId& id) {
    record_import(writer, id, import.staging().map(), call.member.id(), call.services.now);
  };
  for_each_zip_file(zip, [&](const std::string& path, const UnpackFile& unpack) {
    if (!missing.contains(path)) return;
    const std::string png = unpack();
    size.add(png);
    if (archive_image_path(image_id_of(png)) != path) return;
    check_image_size(png, call.services.limits);
    const NewImage image{png, check_png(png)};
    store_images(import.staging().write(), {&image, 1}, note_owners);
    missing.erase(path);
  });
  if (!missing.empty())
    throw FormatError(fmt::format("The archive lacks {}. Export the map again.", quote(*missing.begin())));
}

}  // namespace

void write_archive_file(std::ostream& out, Database& reader, MapId map, const Limits& limits) {
  write_zip(out, [&](const PackFile& pack) {
    ArchiveSize size(limits);
    const auto add = [&](const std::string& path, const std::string& bytes) {
      size.add(bytes);
      pack(path, bytes);
    };
    std::set<ImageId> images;
    int number = 0;
    read_archive(reader, map, [&](const stored::Archive& part) {
      images.merge(images_in(part));
      add(archive_part_path(++number), part.SerializeAsString());
    });
    for (const ImageId& id : images) add(archive_image_path(id), read_image(reader, id).value());
  });
}

bool is_archive_file(std::istream& zip) {
  bool has_first_part = false;
  for_each_zip_file(zip, [&](const std::string& path, const UnpackFile& /*unpack*/) {
    has_first_part = has_first_part || path == archive_part_path(1);
  });
  return has_first_part;
}

MapEntry import_archive_file(const Call& call, const std::string& name, std::istream& zip) {
  // This needs its own right, since an archive's history names authors and cannot be verified.
  require(call.member, Right::import_archives);
  // An archive holds a whole team's work, so it may take the admin who imports it past their quota.
  Database& reader = call.services.reader;
  require_room_for_bytes(call, reader);

  const Limits& limits = call.services.limits;
  ArchiveImport import(reader, call.services.write, call.member.id(), [&](const Map& map) {
    check_map(map);
    check_object_count(map, limits);
    require_room_in_project(reader, record_of(map.outline), name);
  });
  ArchiveSize size(limits);
  add_parts(call, zip, import, size);
  add_images(call, zip, import, size);
  return import.finish(name, call.services.now, [&](Database& writer, const MapEntry& map) {
    require_room_for_maps(writer, limits);
    if (map.project != MapId{}) call.services.announce(writer, {Notice::Kind::map_changed, raw(map.id)});
  });
}

}  // namespace cotile::api
