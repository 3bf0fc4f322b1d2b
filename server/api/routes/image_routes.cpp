
#include "common/edits/edits.hpp"
#include "common/image/png.hpp"
#include "common/wire/convert.hpp"
#include "cotile/v1/api.pb.h"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/thumbnails.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/versions.hpp"

namespace cotile::api {
namespace {

MapEntry pictured_by(const Call& call) {
  MapEntry map = map_named(call.services.reader, call.arguments.at(0));
  const std::string_view name = call.query.text("version");
  if (name.empty()) return map;
  const VersionEntry version = version_named(call.services.reader, map.id, name);
  return {.id = version.contents, .revision = version.revision, .modified_ms = version.created_ms};
}

}  // namespace

Response post_image(const Call& call) {
  check_image_size(call.request.body, call.services.limits);
  require_room_for_bytes(call, call.services.reader, std::ssize(call.request.body));
  const PixelSize size = check_png(call.request.body);
  v1::ImageInfo info;
  *info.mutable_size() = to_message(size);
  call.services.write([&](Database& writer) {
    info.set_id(add_image(writer, call.request.body, size));
    record_upload(writer, info.id(), call.member.id(), call.services.now);
    require_room_for_bytes(call, writer);
  });
  return json_response(info, status_created);
}

Response get_image(const Call& call) {
  const ImageId& id = call.arguments.at(0);
  if (!usable_image_size(call.services.reader, call.member, id)) {
    throw Refused(
        v1::Refusal::NOT_FOUND,
        "There is no image {} in a map that you may see, or among your uploads. Use the id that its "
        "upload answered with.",
        quote(id));
  }
  // An id is a hash of the content, so the answer never changes.
  return {.content_type = "image/png",
          .headers = {{"Cache-Control", "private, max-age=31536000, immutable"}},
          .body = read_image(call.services.reader, id).value()};
}

Response get_thumbnail(const Call& call) {
  Database& reader = call.services.reader;
  const Transaction snapshot(reader);
  const MapEntry map = pictured_by(call);
  const std::string tag = thumbnail_tag(map);
  Response response{.content_type = "image/png",
                    .headers = {{"Cache-Control", "private, no-cache"}, {"ETag", tag}}};
  // The header may list several tags, and a proxy may have marked them as weak.
  if (call.request.if_none_match.find(tag) != std::string_view::npos) {
    response.status = status_not_modified;
  } else {
    response.body = call.services.thumbnails.png_of(reader, map);
  }
  return response;
}

}  // namespace cotile::api
