#include "server/api/new_maps.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/edits/library/linking.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/projection.hpp"
#include "common/merge/forks.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"
#include "server/api/api.hpp"
#include "server/api/quotas.hpp"
#include "server/api/uploads.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/history/project/project.hpp"
#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/image_staging.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/maps/staging.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "server/store/sharing/changes.hpp"

namespace cotile::api {
namespace {

CellRect bounds_of(const v1::CreateMap& wanted) {
  if (!wanted.has_size()) {
    throw Refused(v1::Refusal::INVALID,
                  R"(A map needs a size in cells, such as "size": {{"width": 64, "height": 48}}.)");
  }
  return checked_cells("map", to_message(CellRect{0, 0, wanted.size().width(), wanted.size().height()}));
}

// For both CreateMap and CreateProject.
PixelSize tile_of(const auto& wanted, PixelSize fallback) {
  if (!wanted.has_tile()) return fallback;
  const PixelSize tile = from_message(wanted.tile());
  const bool too_large = std::max(tile.width, tile.height) > tile_side_max;
  if (too_large || std::min(tile.width, tile.height) < 1) {
    throw Refused(too_large ? v1::Refusal::TOO_LARGE : v1::Refusal::INVALID,
                  "A tile cannot be {}x{} pixels. Give each side from 1 to {}.", tile.width, tile.height,
                  tile_side_max);
  }
  return tile;
}

Refused too_much_for_project() {
  return {v1::Refusal::TOO_LARGE,
          "Together with this map's, the project would have more than {} terrains. Remove some, or use "
          "another project.",
          raw(last_terrain)};
}

Map map_with_library(Database& reader, MapId project, CellRect bounds, PixelSize tile,
                     std::string_view fill) {
  OutlineDraft draft(record_of({.bounds = bounds, .tile = tile}), "", 0);
  follow_news(draft, read_library(reader, project), [] { return Uses(); });
  Outline outline = outline_of(draft.record());
  outline.layers = starter_layers(fill.empty() ? no_terrain : corner_terrain_named(outline, fill, "base").id);
  Map map;
  map.set_outline(std::move(outline));
  return map;
}

// Does what the map's room would do on opening, so that the library has the map's art as soon as the map
// exists.
void join_project(Database& reader, NewMap& map) {
  const Transaction snapshot(reader);
  const bool is_library = map.name.ends_with('/');
  const LibraryNews news = read_library(reader, is_library ? MapId{} : project_for(reader, map.name));
  auto& checkpoint = std::get<stored::Checkpoint>(map.first.content);
  Contents contents;
  contents.write_log(OutlineEntity{}, checkpoint.states(0).data());
  const bool is_in_project = is_library || news.project != MapId{};
  if (!is_in_project && contents.outline_record().project() == 0) return;

  OutlineDraft draft(contents.outline_record(), random_hex(sizeof(Link)), 0);
  const auto find_uses = [&] {
    Contents whole;
    for (const stored::SubjectBytes& state : checkpoint.states())
      whole.write_log(entity_of(state.subject()), state.data());
    return uses_of(whole.map());
  };
  if (is_library) link_to_library(draft, {}, /*project=*/0, find_uses);
  if (!follow_news(draft, news, find_uses)) throw too_much_for_project();
  const Library own = library_of(draft.record());
  Digests known;
  note_followed(known, news, own);
  if (is_in_project)
    map.first.library = library_commit(news.project, news.sequence, changes_since(known, own));
  std::string state;
  append_state(state, draft.record().SerializeAsString(), /*by_hand=*/false);
  checkpoint.mutable_states(0)->set_data(state);
  checkpoint.mutable_logs(0)->set_data(state);
}

// What a fork shares is free, and the rest is counted as its pages are stored.
std::int64_t bytes_to_charge(const NewMap& map) {
  return map.origin ? static_cast<std::int64_t>(map.origin->second.ByteSizeLong()) : bytes_of(map.first);
}

void stage_images(const Staging& staging, const NewMap& map, MemberId member) {
  store_images(staging.write(), views_of(map.images), [&](Database& writer, const ImageId& id) {
    if (map.images_are_uploads) {
      record_import(writer, id, staging.map(), member, map.first.modified_ms);
    } else {
      record_use(writer, id, staging.map());
    }
  });
  WriteSteps uses;
  for (const ImageId& id : images_in(map.first)) {
    uses.emplace_back([id, staged = staging.map()](Database& writer) {
      if (!read_image_size(writer, id))
        throw Refused(v1::Refusal::UNAVAILABLE, "One of the map's images was purged meanwhile. Try again.");
      record_use(writer, id, staged);
      return 2 * row_bytes;
    });
  }
  write_in_slices(staging.write(), uses);
}

StoreImage collect_into(std::vector<StarterImage>& images) {
  return [&images](const StarterImage& image) { return image_id_of(images.emplace_back(image).png); };
}

}  // namespace

NewMap blank_map_for(Database& reader, const v1::CreateMap& wanted, UnixMs now) {
  check_map_name(wanted.name());
  const Transaction snapshot(reader);
  const std::optional<MapEntry> library = find_map(reader, project_for(reader, wanted.name()));
  const CellRect bounds = bounds_of(wanted);
  const PixelSize tile = tile_of(wanted, library ? from_message(library->shape.tile) : starter_tile);

  NewMap made{.name = wanted.name()};
  Map map;
  try {
    map = library ? map_with_library(reader, library->id, bounds, tile, wanted.fill())
                  : starter_map(bounds, tile, wanted.fill(), collect_into(made.images));
  } catch (const std::invalid_argument& unknown_fill) {
    throw Refused(v1::Refusal::INVALID, "{}", unknown_fill.what());
  }
  if (wanted.isometric()) map.outline.isometric_origin = default_isometric_origin(map.outline);
  made.first = first_commit(map, now);
  return made;
}

NewMap library_for(const v1::CreateProject& wanted, UnixMs now) {
  NewMap made{.name = wanted.name().ends_with('/') ? wanted.name() : wanted.name() + '/'};
  check_project_name(made.name);
  Map map{.outline = {.bounds = {0, 0, 1, 1}, .tile = tile_of(wanted, starter_tile)}};
  if (!wanted.empty())
    map.outline = starter_map(map.outline.bounds, map.outline.tile, "", collect_into(made.images)).outline;
  map.outline.layers.clear();
  made.first = first_commit(map, now);
  return made;
}

NewMap copy_of_map(Database& reader, std::string_view source, std::string_view version,
                   const std::string& name, UnixMs now) {
  check_map_name(source);
  check_map_name(name);
  const Transaction snapshot(reader);
  const MapId origin = map_named(reader, source).id;
  const MapId id = contents_of(reader, origin, version);
  // Storing checks this again. Checking early avoids reading a large map for nothing.
  require_free_name(reader, name);
  const DurableMap original = read_durable_map(reader, id).value();
  return {.name = name,
          .first = first_commit(original.map, original.manual_edits, now),
          .origin = std::pair(origin, first_fork_base(original.map.outline))};
}

void require_room_in_project(Database& reader, const stored::OutlineRecord& outline, std::string_view name) {
  const Transaction snapshot(reader);
  const LibraryNews news = read_library(reader, project_for(reader, name));
  OutlineDraft draft(outline, "", 0);
  // Its contents are not at hand, so all of its art counts as used, as that of a map on its own does.
  if (outline.project() != raw(news.project)) draft.set_project(0);
  if (!follow_news(draft, news, [] { return Uses(); })) throw too_much_for_project();
}

MapEntry store_new_map(const Call& call, NewMap map, const std::function<void(Database&, MapId)>& finish) {
  join_project(call.services.reader, map);
  // Storing checks both again. Checking early avoids writing a large map for nothing.
  require_free_name(call.services.reader, map.name);
  std::int64_t bytes = bytes_to_charge(map);
  for (const StarterImage& image : map.images) bytes += map.images_are_uploads ? std::ssize(image.png) : 0;
  require_room_for_bytes(call, call.services.reader, bytes);

  const bool is_in_project = !project_name_in(map.name).empty();
  return store_new_map(call.services.write, std::move(map), call.member.id(),
                       [&](Database& writer, MapId id) {
                         require_room_for_maps(writer, call.services.limits);
                         if (finish) finish(writer, id);
                         require_room_for_bytes(call, writer);
                         if (is_in_project)
                           call.services.announce(writer, {Notice::Kind::map_changed, raw(id)});
                       });
}

MapEntry store_new_map(const WriteToStore& write, NewMap map, MemberId member,
                       const std::function<void(Database&, MapId)>& finish) {
  const std::int64_t bytes = bytes_to_charge(map);
  Staging staging(write, Garbage::Kind::map);
  stage_images(staging, map, member);
  stored::Checkpoint contents = std::exchange(std::get<stored::Checkpoint>(map.first.content), {});
  if (map.origin) {
    write_snapshot(staging.write(), staging.map(), std::move(*contents.mutable_states()), member);
  } else {
    stage_checkpoint(staging, map.first.revision, std::move(contents));
  }

  map.first.map = staging.map();
  MapEntry entry;
  staging.finish([&](Database& writer) {
    entry = create_map(writer, map.name, std::move(map.first));
    if (map.origin) add_fork(writer, entry.id, map.origin->first, map.origin->second);
    charge_for_map(writer, entry.id, member, bytes);
    if (finish) finish(writer, entry.id);
  });
  return entry;
}

v1::MapInfo info_of(const MapEntry& map) {
  v1::MapInfo info;
  info.set_id(raw(map.id));
  info.set_name(map.name);
  *info.mutable_bounds() = map.shape.bounds;
  *info.mutable_tile() = map.shape.tile;
  info.set_revision(map.revision);
  info.set_modified_ms(map.modified_ms);
  return info;
}

MapEntry create_demo_map(Database& writer, UnixMs now) {
  NewMap map{.name = std::string(demo_map_name)};
  Map island = starter_map(demo_island_bounds, starter_tile, "water", collect_into(map.images));
  paint_demo_island(island);
  map.first = first_commit(island, now);
  return store_new_map(write_directly(writer), std::move(map));
}

}  // namespace cotile::api
