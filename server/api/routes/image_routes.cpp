#include <algorithm>
#include <array>
#include <ranges>

#include "common/edits/edits.hpp"
#include "common/image/bake.hpp"
#include "common/image/png.hpp"
#include "common/map/art/sheet_cutting.hpp"
#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"
#include "cotile/v1/api.pb.h"
#include "server/api/art_loader.hpp"
#include "server/api/map_names.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/spool.hpp"
#include "server/api/thumbnails.hpp"
#include "server/api/uploads.hpp"
#include "server/history/durable_map.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/image_staging.hpp"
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

PixelRect view_asked_for(const Call& call, const Outline& outline) {
  const std::string_view text = call.query.text("view");
  if (text.empty()) return pixels_of(outline.bounds, outline);
  std::vector<std::optional<std::int32_t>> numbers;
  for (const auto part : std::views::split(text, ','))
    numbers.push_back(parsed<std::int32_t>(std::string_view(part.begin(), part.end())));
  if (numbers.size() != 4 || !std::ranges::all_of(numbers, &std::optional<std::int32_t>::has_value)) {
    throw Refused(v1::Refusal::INVALID,
                  "view cannot be {}. Give X,Y,W,H in whole pixels, such as 0,0,640,480.", quote(text));
  }
  return {*numbers[0], *numbers[1], *numbers[2], *numbers[3]};
}

ImageId store_upload(const Call& call, const std::string& png, PixelSize size) {
  store_uploads(call, std::array{NewImage{png, size}});
  return image_id_of(png);
}

PixelSize size_of_usable(const Call& call, const ImageId& id) {
  if (const std::optional<PixelSize> size = usable_image_size(call.services.reader, call.member, id))
    return *size;
  throw Refused(v1::Refusal::NOT_FOUND,
                "There is no image {} in a map that you may see, or among your uploads. Use the id that its "
                "upload answered with.",
                quote(id))
      .or_plainly("The server no longer has that image. Choose the file again.");
}

}  // namespace

Response post_image(const Call& call) {
  check_image_size(call.request.body, call.services.limits);
  require_room_for_bytes(call, call.services.reader, std::ssize(call.request.body));
  const PixelSize size = check_png(call.request.body);
  v1::ImageInfo info;
  *info.mutable_size() = to_message(size);
  info.set_id(store_upload(call, call.request.body, size));
  return json_response(info, status_created);
}

Response post_sheet(const Call& call) {
  const auto request = body_of<v1::BakeSheet>(call);
  const ImageId& image = request.source().image();
  const auto cut = cut_sheet(image, size_of_usable(call, image), from_message(request.source()),
                             from_message(request.map_tile()));
  if (const auto* misfit = std::get_if<SheetMisfit>(&cut))
    throw Refused(v1::Refusal::INVALID, "{}", misfit->message);

  const BakedSheet baked =
      bake(decode_png(read_image(call.services.reader, image).value()), std::get<Sheet>(cut));
  v1::SheetSource source;
  source.set_image(store_upload(call, encode_png(baked.image), baked.image.size()));
  source.set_layout(v1::SheetSource::LISTED);
  *source.mutable_listed() = to_message(baked.sheet);
  return json_response(source, status_created);
}

Response get_image(const Call& call) {
  const ImageId& id = call.arguments.at(0);
  size_of_usable(call, id);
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

Response get_render(const Call& call) {
  Database& reader = call.services.reader;
  check_map_name(call.arguments.at(0));
  const Map map = read_durable_map(reader, pictured_by(call).id).value().map;
  const PixelRect view = view_asked_for(call, map.outline);
  if (view.area() > image_pixels_max) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The picture would be {}x{} pixels, and the limit is {} in all. Ask for a part with "
                  "view=X,Y,W,H, or for the map's thumbnail.",
                  view.width, view.height, image_pixels_max);
  }
  const auto draw = [&](std::ostream& out) { render_png(out, map, view, art_loader(reader)); };
  return {.content_type = "image/png",
          .headers = {{"Cache-Control", "no-store"}},
          .spool = std::make_shared<Spool>(draw, call.request.abandoned)};
}

}  // namespace cotile::api
