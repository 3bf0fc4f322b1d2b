#include "common/edits/kinds/resolution.hpp"

#include <algorithm>
#include <limits>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/edits/library/uses.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

auto chunk_writer(Resolution& resolution, LayerId layer) {
  return [&resolution, layer](ChunkPosition position, Runs runs) {
    resolution.writes.push_back({ChunkEntity{layer, position}, std::string(runs)});
  };
}

bool are_unused(const Contents& contents, std::uint64_t first, std::size_t count) {
  if (first > std::numeric_limits<std::uint64_t>::max() - count) return false;
  for (std::size_t index = 0; index < count; ++index) {
    if (contents.has_used(ObjectId{first + index})) return false;
  }
  return true;
}

}  // namespace

void check_corner_count(const EditSettings& settings, std::int64_t corners) {
  if (corners > settings.corners_max)
    throw TooManyCorners(fmt::format("The edit covers {} corners.", corners));
}

bool spare_manual_edits(TileWrite& write, const ManualEditMask& manual_edits) {
  auto& [corners, tiles] = write.edit;
  const std::int64_t before = corner_count_of(corners);
  corners = manual_edits.spare(write.layer, corners);
  const auto is_by_hand = [&](Override next) {
    return manual_edits.touches(write.layer, {next.cell.x, next.cell.y, 1, 1});
  };
  return std::erase_if(tiles, is_by_hand) > 0 || corner_count_of(corners) != before;
}

void add_writes(Resolution& resolution, const CornerWrite& write) {
  resolution.corners += corner_count_of(write.footprint);
  for_each_chunk(write.footprint, chunk_writer(resolution, write.layer));
}

void add_writes(Resolution& resolution, const TileWrite& write, const Map& map) {
  resolution.corners +=
      std::max<std::int64_t>(corner_count_of(write.edit.corners), std::ssize(write.edit.tiles));
  for_each_chunk(write, map, chunk_writer(resolution, write.layer));
}

void add_with_displaced(Resolution& resolution, const TileWrite& write, const Map& map, MemberId member) {
  add_writes(resolution, write, map);
  if (map.outline.tilesets.empty() || !map.outline.has_cell_terrains()) return;
  TileWrite displaced = displaced_by(write, map);
  if (displaced.edit.empty()) return;
  trim_to_locks(displaced.edit, map.outline, member, displaced.layer);
  // They lie under cells that are counted already.
  for_each_chunk(displaced, map, chunk_writer(resolution, displaced.layer));
}

void add_painting(Resolution& resolution, CornerWrite write, const Map& map, MemberId member) {
  if (!is_cell_grid(write.layer) || map.outline.tilesets.empty()) return add_writes(resolution, write);
  add_with_displaced(resolution, {write.layer, {std::move(write.footprint)}}, map, member);
}

void add_placing(Resolution& resolution, const Object& object, const Outline& outline) {
  stored::ObjectWrite write;
  *write.mutable_place() = to_message(object);
  resolution.writes.push_back({object.id, object_payload(std::move(write), nullptr, &object, outline)});
  ++resolution.new_objects;
}

void add_change(Resolution& resolution, const v1::ChangeObject& change, const Object& before,
                const Object& after, const Outline& outline) {
  stored::ObjectWrite write;
  *write.mutable_change() = change;
  resolution.writes.push_back({before.id, object_payload(std::move(write), &before, &after, outline)});
}

void add_removal(Resolution& resolution, const Object& object, const Outline& outline) {
  stored::ObjectWrite write;
  write.mutable_remove()->set_id(raw(object.id));
  resolution.writes.push_back({object.id, object_payload(std::move(write), &object, nullptr, outline)});
}

// The ids that the server chooses lie above those that it gives to placed objects, and below 2^53.
std::uint64_t first_new_id(const Proposal& proposal, std::uint64_t wanted, std::size_t count) {
  if (wanted != 0) {
    if (are_unused(proposal.contents, wanted, count)) return wanted;
    throw Refused(v1::Refusal::ALREADY_EXISTS,
                  "Of the {} object ids from {} on, one has been used. Choose another first id at random, or "
                  "leave it out.",
                  count, wanted);
  }
  std::uint64_t first = (std::uint64_t{1} << 52U) + (proposal.revision * paste_objects_max);
  while (!are_unused(proposal.contents, first, count)) first += paste_objects_max;
  return first;
}

bool add_outline_change(Resolution& resolution, const stored::OutlineRecord& change, const Contents& contents,
                        MemberId member) {
  stored::OutlineRecord excerpt = excerpt_for(change, contents.outline_record());
  const Outline before = outline_of(excerpt);
  merge(excerpt, change);
  const Outline after = outline_of(excerpt);
  check_excerpt_change(contents.map().outline, before, after, member);
  resolution.writes.push_back({OutlineEntity{}, change.SerializeAsString()});
  return takes_art_away(before, after);
}

Outline outline_after(const stored::OutlineRecord& change, const Contents& contents) {
  stored::OutlineRecord record = contents.outline_record();
  merge(record, change);
  return outline_of(record);
}

void check_outside_locks(const Resolution& resolution, const Outline& outline, MemberId member) {
  for (const auto& [entity, payload] : resolution.writes)
    check_outside_locks(entity, payload, outline, member);
}

Write empty_write() {
  return {OutlineEntity{}, {}};
}

v1::Outcome notice(std::string text) {
  v1::Outcome outcome;
  outcome.set_notice(std::move(text));
  return outcome;
}

std::string left_out_by(const Lock& lock) {
  return fmt::format("The part in {} was left out.", describe(lock));
}

void require_map(const Proposal& proposal, std::string_view what) {
  if (proposal.settings.is_library)
    throw Refused(v1::Refusal::INVALID, "A library has no {}. Name one of the project's maps.", what);
}

}  // namespace cotile
