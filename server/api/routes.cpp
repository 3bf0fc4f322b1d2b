#include "cotile/api/routes.hpp"

#include <array>
#include <utility>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/formats/png.hpp"
#include "cotile/proto/convert.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/json.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/catalog.hpp"
#include "cotile/store/images.hpp"
#include "cotile/store/members.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile::api {
namespace {

constexpr unsigned status_created = 201;

template <typename Message>
Message body_of(const Call& call) {
  Message message;
  try {
    parse_json(call.body, message);
  } catch (const Refused& unreadable) {
    throw Refused(unreadable.code(), "The body must be a {} in JSON: {}", Message::descriptor()->name(),
                  unreadable.what());
  }
  return message;
}

v1::MapInfo info_of(const MapEntry& map) {
  v1::MapInfo info;
  info.set_name(map.name);
  *info.mutable_bounds() = map.shape.bounds;
  *info.mutable_tile() = map.shape.tile;
  info.set_revision(map.revision);
  info.set_modified_ms(map.modified_ms);
  return info;
}

PixelSize checked_upload(std::string_view png) {
  try {
    return check_png(png);
  } catch (const ImageError& error) {
    throw Refused(v1::Refusal::INVALID, "{}", error.what());
  }
}

Response get_me(const Call& call) {
  return json_response(call.member);
}

Response get_members(const Call& call) {
  v1::MemberList list;
  for (v1::Member& member : list_members(call.services.reader)) *list.add_members() = std::move(member);
  return json_response(list);
}

Response post_member(const Call& call) {
  const auto wanted = body_of<v1::CreateMember>(call);
  v1::NewMember created;
  call.services.write(
      [&](Database& writer) { created = create_member(writer, wanted.name(), wanted.role()); });
  return json_response(created, status_created);
}

Response get_maps(const Call& call) {
  v1::MapList list;
  for (const MapEntry& map : list_maps(call.services.reader)) *list.add_maps() = info_of(map);
  return json_response(list);
}

Response post_map(const Call& call) {
  const NewMap map = starter_map_for(body_of<v1::CreateMap>(call), call.services.now);
  MapEntry created;
  call.services.write([&](Database& writer) { created = store_new_map(writer, map); });
  return json_response(info_of(created), status_created);
}

Response get_map(const Call& call) {
  return json_response(info_of(map_named(call.services.reader, call.arguments.at(0))));
}

Response trash_map(const Call& call) {
  MapEntry map;
  call.services.write([&](Database& writer) {
    map = map_named(writer, call.arguments.at(0));
    delete_map(writer, map.id, call.services.now);
  });
  call.services.close_map(map.id);
  return json_response(info_of(map));
}

Response post_image(const Call& call) {
  const PixelSize size = checked_upload(call.body);
  v1::ImageInfo info;
  *info.mutable_size() = to_message(size);
  call.services.write([&](Database& writer) { info.set_id(add_image(writer, call.body, size)); });
  return json_response(info, status_created);
}

Response get_image(const Call& call) {
  const ImageId& id = call.arguments.at(0);
  std::optional<std::string> png = read_image(call.services.reader, id);
  if (!png) {
    throw Refused(v1::Refusal::NOT_FOUND, "There is no image {}. Use the id that its upload answered with.",
                  quote(id));
  }
  // An id is a hash of the content, so the answer never changes.
  return {.content_type = "image/png",
          .headers = {{"Cache-Control", "private, max-age=31536000, immutable"}},
          .body = *std::move(png)};
}

// clang-format off
constexpr std::array route_table{
    Route{"GET",    "/api/v1/me",       Right::read,           get_me},
    Route{"GET",    "/api/v1/members",  Right::manage_members, get_members},
    Route{"POST",   "/api/v1/members",  Right::manage_members, post_member},
    Route{"GET",    "/api/v1/maps",     Right::read,           get_maps},
    Route{"POST",   "/api/v1/maps",     Right::create_maps,    post_map},
    Route{"GET",    "/api/v1/maps/*",   Right::read,           get_map},
    Route{"DELETE", "/api/v1/maps/*",   Right::delete_maps,    trash_map},
    Route{"POST",   "/api/v1/images",   Right::upload_images,  post_image, upload_bytes_max},
    Route{"GET",    "/api/v1/images/*", Right::read,           get_image},
};
// clang-format on

}  // namespace

std::span<const Route> routes() {
  return route_table;
}

Response json_response(const google::protobuf::Message& message, unsigned status) {
  return {.status = status,
          .content_type = "application/json",
          .headers = {{"Cache-Control", "no-store"}},
          .body = to_json(message) + '\n'};
}

}  // namespace cotile::api
