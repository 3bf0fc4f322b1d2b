#include <cstdint>

#include "cotile/v1/api.pb.h"
#include "server/access/members.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/history/queries/history_reader.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"

namespace cotile::api {
namespace {

MapId trash_id_of(const Call& call) {
  return MapId{id_from<std::int64_t>(call.arguments.at(0), "/api/v1/trash")};
}

// With the parameter `id`, it refuses a map that has taken the name since the caller looked.
MapEntry map_meant(Database& database, const Call& call) {
  MapEntry map = map_named(database, call.arguments.at(0));
  if (call.query.number("id", 1).value_or(raw(map.id)) != raw(map.id)) {
    throw Refused(v1::Refusal::CHANGED, "Another map has taken the name {}. Look at the list again.",
                  quote(map.name));
  }
  return map;
}

}  // namespace

Response get_maps(const Call& call) {
  v1::MapList list;
  for (const MapEntry& map : list_maps(call.services.reader)) {
    if (may_see(call.member, map)) *(map.is_library() ? list.add_projects() : list.add_maps()) = info_of(map);
  }
  return json_response(list);
}

Response post_map(const Call& call) {
  const auto wanted = body_of<v1::CreateMap>(call);
  require_in_own_project(call.services.reader, call.member, wanted.name());
  NewMap map = blank_map_for(call.services.reader, wanted, call.services.now);
  return json_response(info_of(store_new_map(call, std::move(map))), status_created);
}

Response get_map(const Call& call) {
  return json_response(info_of(map_named(call.services.reader, call.arguments.at(0))));
}

Response post_rename(const Call& call) {
  const auto wanted = body_of<v1::MapName>(call);
  require_in_own_project(call.services.reader, call.member, wanted.name());
  const MapEntry before = map_meant(call.services.reader, call);
  before.is_library() ? check_project_name(wanted.name()) : check_map_name(wanted.name());
  const bool moves = !before.is_library() && project_name_in(before.name) != project_name_in(wanted.name());
  if (moves)
    require_room_in_project(call.services.reader,
                            HistoryReader(call.services.reader, before.id).outline().outline_record(),
                            wanted.name());
  MapEntry map;
  call.services.write([&](Database& writer) {
    if (map_named(writer, before.name).id != before.id) throw no_such_map(before.name);
    map = rename_map(writer, before.id, wanted.name());
    for (const MapEntry& renamed : map.is_library() ? list_project(writer, map.id) : std::vector{map})
      call.services.announce(writer, {Notice::Kind::map_changed, raw(renamed.id)});
    for (const v1::Member& member : moves ? list_members(writer) : std::vector<v1::Member>()) {
      if (may_see(member, before) && !may_see(member, map))
        call.services.announce(writer, {Notice::Kind::member_changed, member.id()});
    }
  });
  return json_response(info_of(map));
}

Response post_duplicate(const Call& call) {
  const auto wanted = body_of<v1::MapName>(call);
  require_in_own_project(call.services.reader, call.member, wanted.name());
  // Checked early, to avoid reading a large map for nothing.
  require_room_for_maps(call.services.reader, call.services.limits, 1);
  const MapEntry original = map_meant(call.services.reader, call);
  const std::string_view version = call.query.text("version");
  if (!version.empty())
    version_named(call.services.reader, original.id, version, call.query.number<Revision>("revision", 0));
  NewMap copy = copy_of_map(call.services.reader, original.name, version, wanted.name(), call.services.now);
  return json_response(info_of(store_new_map(call, std::move(copy))), status_created);
}

Response trash_map(const Call& call) {
  MapEntry map;
  call.services.write([&](Database& writer) {
    map = map_meant(writer, call);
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
  if (!wanted.name().empty()) check_map_or_project_name(wanted.name());
  MapEntry map;
  call.services.write([&](Database& writer) {
    require_room_for_maps(writer, call.services.limits, 1);
    map = restore_map(writer, id, wanted.name());
    if (!project_name_in(map.name).empty())
      call.services.announce(writer, {Notice::Kind::map_changed, raw(map.id)});
  });
  return json_response(info_of(map));
}

Response delete_from_trash(const Call& call) {
  const MapId id = trash_id_of(call);
  MapEntry map;
  call.services.write([&](Database& writer) { map = purge_map(writer, id); });
  collect_garbage_briefly(call.services.write);
  return json_response(info_of(map));
}

}  // namespace cotile::api
