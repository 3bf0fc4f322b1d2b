#include <cstdint>

#include "cotile/v1/api.pb.h"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/store/maps/catalog.hpp"

namespace cotile::api {
namespace {

MapId trash_id_of(const Call& call) {
  return MapId{id_from<std::int64_t>(call.arguments.at(0), "/api/v1/trash")};
}

}  // namespace

Response get_maps(const Call& call) {
  v1::MapList list;
  for (const MapEntry& map : list_maps(call.services.reader)) {
    if (may_see(call.member, map.id)) *list.add_maps() = info_of(map);
  }
  return json_response(list);
}

Response post_map(const Call& call) {
  NewMap map = starter_map_for(body_of<v1::CreateMap>(call), call.services.now);
  return json_response(info_of(store_new_map(call, std::move(map))), status_created);
}

Response get_map(const Call& call) {
  return json_response(info_of(map_named(call.services.reader, call.arguments.at(0))));
}

Response post_rename(const Call& call) {
  const auto wanted = body_of<v1::MapName>(call);
  check_map_name(wanted.name());
  MapEntry map;
  call.services.write([&](Database& writer) {
    map = rename_map(writer, map_named(writer, call.arguments.at(0)).id, wanted.name());
    call.services.announce(writer, {Notice::Kind::map_changed, raw(map.id)});
  });
  return json_response(info_of(map));
}

Response post_duplicate(const Call& call) {
  const auto wanted = body_of<v1::MapName>(call);
  // Checked early, to avoid reading a large map for nothing.
  require_room_for_maps(call.services.reader, call.services.limits, 1);
  NewMap copy = copy_of_map(call.services.reader, call.arguments.at(0), call.query.text("version"),
                            wanted.name(), call.services.now);
  return json_response(info_of(store_new_map(call, std::move(copy))), status_created);
}

Response trash_map(const Call& call) {
  MapEntry map;
  call.services.write([&](Database& writer) {
    map = map_named(writer, call.arguments.at(0));
    delete_map(writer, map.id, call.services.now);
    call.services.announce(writer, {Notice::Kind::map_changed, raw(map.id)});
  });
  return json_response(info_of(map));
}

Response get_trash(const Call& call) {
  v1::Trash trash;
  for (const TrashEntry& deleted : list_trash(call.services.reader)) {
    v1::Trash::Entry& entry = *trash.add_entries();
    entry.set_id(raw(deleted.map.id));
    *entry.mutable_map() = info_of(deleted.map);
    entry.set_deleted_ms(deleted.deleted_ms);
  }
  return json_response(trash);
}

Response post_restore(const Call& call) {
  const MapId id = trash_id_of(call);
  const auto wanted = call.request.body.empty() ? v1::MapName() : body_of<v1::MapName>(call);
  if (!wanted.name().empty()) check_map_name(wanted.name());
  MapEntry map;
  call.services.write([&](Database& writer) {
    require_room_for_maps(writer, call.services.limits, 1);
    map = restore_map(writer, id, wanted.name());
  });
  return json_response(info_of(map));
}

Response delete_from_trash(const Call& call) {
  const MapId id = trash_id_of(call);
  MapEntry map;
  call.services.write([&](Database& writer) { map = purge_map(writer, id); });
  return json_response(info_of(map));
}

}  // namespace cotile::api
