#include <array>
#include <utility>

#include "common/edits/data/problems.hpp"
#include "common/wire/convert.hpp"
#include "cotile/v1/api.pb.h"
#include "server/access/members.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/spool.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile::api {
namespace {

constexpr int problems_max = 1'000;

void add_problems(v1::ProblemList& list, const MapEntry& entry, const Map& map) {
  for (const Problem& problem : problems_of(map, problems_max)) {
    if (list.problems_size() == problems_max) return list.set_abridged(true);
    v1::ProblemList::Problem& added = *list.add_problems();
    added.set_map(entry.name);
    added.set_message(problem.message);
    added.set_object(raw(problem.object));
    added.set_layer(raw(problem.layer));
    added.set_terrain(raw(problem.terrain));
    added.set_tileset(raw(problem.tileset));
    added.set_type(raw(problem.type));
    if (problem.cell) *added.mutable_cell() = to_message(*problem.cell);
  }
}

void add_uses(v1::LibraryUses& all, const MapEntry& entry, const Contents& contents) {
  const Uses uses = uses_of(contents.map());
  // No map uses a prefab, so that kind needs no list.
  const std::array lists{all.mutable_terrains(), all.mutable_sprites(), all.mutable_tilesets(),
                         all.mutable_types()};
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry* art : stacked(entries_of(contents.outline_record(), kind))) {
      if (uses.includes(kind, *art))
        (*lists.at(static_cast<std::size_t>(kind)))[art->name()].add_names(entry.name);
    }
  }
}

// The map that the route names, or for a project each of its maps.
void for_each_map_meant(const Call& call,
                        const std::function<void(const MapEntry&, const Contents&)>& visit) {
  Database& reader = call.services.reader;
  const MapEntry named = map_named(reader, call.arguments.at(0));
  if (!named.is_library()) return visit(named, current_contents(reader, read_map(reader, named.id).value()));
  for_each_map_of(reader, named.id, [&](const MapEntry& entry, const Contents& contents) {
    if (call.request.abandoned.stop_requested()) throw client_gone();
    visit(entry, contents);
  });
}

}  // namespace

Response post_project(const Call& call) {
  NewMap library = library_for(body_of<v1::CreateProject>(call), call.services.now);
  require_in_own_project(call.services.reader, call.member, library.name);
  return json_response(info_of(store_new_map(call, std::move(library))), status_created);
}

Response get_problems(const Call& call) {
  v1::ProblemList list;
  for_each_map_meant(call, [&](const MapEntry& entry, const Contents& contents) {
    add_problems(list, entry, contents.map());
  });
  return json_response(list);
}

Response get_uses(const Call& call) {
  v1::LibraryUses uses;
  for_each_map_meant(
      call, [&](const MapEntry& entry, const Contents& contents) { add_uses(uses, entry, contents); });
  return json_response(uses);
}

}  // namespace cotile::api
