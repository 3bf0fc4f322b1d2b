
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/map/projection.hpp"
#include "common/merge/comparison.hpp"
#include "common/merge/forks.hpp"
#include "common/merge/merge.hpp"
#include "common/wire/convert.hpp"
#include "server/access/members.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/sharing/file_merges.hpp"
#include "server/api/sharing/staging.hpp"
#include "server/api/spool.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/versions.hpp"

namespace cotile::api {
namespace {

ChangeId last_merge_of(MapId fork, const Contents& map) {
  const auto& merged = map.outline_record().merged();
  return merged.contains(raw(fork)) ? merged.at(raw(fork)) : 0;
}

AlignedFork aligned(Database& reader, MapId fork, const Contents& map, Conflicts& conflicts) {
  return align_fork(read_fork_base(reader, fork, last_merge_of(fork, map)), contents_now(reader, fork), map,
                    random_hex(sizeof(std::uint64_t)), conflicts);
}

// One side of a comparison: a version, a fork, or else the map as it is.
Map side_of(const Call& call, const MapEntry& map, const std::string& side) {
  Database& reader = call.services.reader;
  const std::string_view version = call.query.text(side);
  const std::string_view fork_name = call.query.text(side + "_fork");
  if (fork_name.empty()) return contents_now(reader, contents_of(reader, map.id, version)).map();
  const MapEntry fork = map_seen_by(reader, call.member, fork_name);
  if (!version.empty() || origin_of(reader, fork.id) != map.id)
    throw Refused(v1::Refusal::INVALID, "Give each side either a version of {}, or a fork of it.",
                  quote(map.name));
  Conflicts fork_wins(Side::theirs);
  return aligned(reader, fork.id, contents_now(reader, map.id), fork_wins).fork;
}

// The later state, dimmed where nothing has changed.
void draw_difference(std::ostream& out, Database& reader, const Map& map, const v1::Difference& difference) {
  const PixelRect whole = pixels_of(map.outline.bounds, map.outline);
  check_view(whole);
  std::vector<PixelRect> changed;
  for (const v1::Rect& area : difference.areas())
    changed.push_back(pixels_of(rect_from<CellRect>(area), map.outline));
  for (const v1::Difference::Item& item : difference.items())
    changed.push_back(pixels_of(rect_from<CellRect>(item.cells()), map.outline));
  std::map<ImageId, Image> art;
  const LoadImage load = [&](const ImageId& id) {
    if (!art.contains(id)) art[id] = decode_png(read_image(reader, id).value());
    return art.at(id);
  };
  write_png(out, {whole.width, whole.height}, [&](PixelRect rows) {
    constexpr Rgba veil{20, 22, 30, 170};
    const PixelRect view{whole.x, whole.y + rows.y, rows.width, rows.height};
    const Image clear = render(map, view, load);
    Image band = clear;
    for_each_point(band.rect(), [&](Pixel pixel) { band.at(pixel) = over(veil, band.at(pixel)); });
    for (const PixelRect area : changed) {
      for_each_point(intersection(band.rect(), {area.x - view.x, area.y - view.y, area.width, area.height}),
                     [&](Pixel pixel) { band.at(pixel) = clear.at(pixel); });
    }
    return band;
  });
}

Side side_named(v1::MergeFork::Side side) {
  if (side == v1::MergeFork::FORK) return Side::theirs;
  return side == v1::MergeFork::MAP ? Side::ours : Side::neither;
}

}  // namespace

Response get_diff(const Call& call) {
  const MapEntry map = map_named(call.services.reader, call.arguments.at(0));
  const Map after = side_of(call, map, "to");
  const v1::Difference difference = compare(side_of(call, map, "from"), after);
  if (!call.query.flag("picture")) return json_response(difference);
  const auto draw = [&](std::ostream& out) { draw_difference(out, call.services.reader, after, difference); };
  return {.content_type = "image/png",
          .headers = {{"Cache-Control", "no-store"}},
          .spool = std::make_shared<Spool>(draw, call.request.abandoned)};
}

Response get_forks(const Call& call) {
  Database& reader = call.services.reader;
  const MapId map = map_named(reader, call.arguments.at(0)).id;
  const auto name_of = [&](MapId id) {
    const std::optional<MapEntry> entry = find_map(reader, id);
    return entry && may_see(call.member, *entry) ? entry->name : "";
  };
  v1::ForkList list;
  list.set_origin(name_of(origin_of(reader, map)));
  for (const MapId fork : forks_of(reader, map)) {
    if (const std::string name = name_of(fork); !name.empty()) list.add_forks(name);
  }
  return json_response(list);
}

Response post_merge(const Call& call) {
  const auto wanted = call.request.body.empty() ? v1::MergeFork() : body_of<v1::MergeFork>(call);
  Database& reader = call.services.reader;
  const Transaction snapshot(reader);
  const MapEntry fork = map_seen_by(reader, call.member, call.arguments.at(0));
  const std::optional<MapEntry> map = find_map(reader, origin_of(reader, fork.id));
  if (!map || !may_see(call.member, *map)) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "{} is no fork of a map that is here. Make one with `cotile version fork`.",
                  quote(fork.name))
        .or_plainly("The map that this was forked from is no longer here.");
  }
  std::map<std::string, Side> choices;
  for (const auto& [key, side] : wanted.choices()) choices[key] = side_named(side);
  Conflicts conflicts(side_named(wanted.prefer()), std::move(choices));

  const Contents contents = contents_now(reader, map->id);
  const AlignedFork sides = aligned(reader, fork.id, contents, conflicts);
  const Map result = merged(sides.base, sides.fork, sides.map, conflicts);
  v1::PreparedMerge prepared;
  prepared.set_map(map->name);
  *prepared.mutable_conflicts() = {conflicts.unsettled().begin(), conflicts.unsettled().end()};
  *prepared.mutable_difference() = compare(contents.map(), result);
  if (wanted.preview() || !prepared.conflicts().empty()) return json_response(prepared);

  // A merge in which the map wins every conflict changes nothing, but still has to be remembered.
  const CheckedMerge checked = check_merge(call, map->id, contents, sides.art_change, result);
  if (checked.is_empty && compare(sides.base, sides.fork).ByteSizeLong() == 0) return json_response(prepared);
  call.services.write([&](Database& writer) {
    const ChangeId id = stage_merge(writer, call, map->id, checked.change, fork.id,
                                    last_merge_of(fork.id, contents), sides.next_base);
    prepared.set_change(static_cast<std::uint64_t>(id));
  });
  return json_response(prepared);
}

}  // namespace cotile::api
