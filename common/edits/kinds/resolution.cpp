#include "common/edits/kinds/resolution.hpp"

#include <algorithm>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

void add_chunk_writes(Resolution& resolution, LayerId layer, const auto& corners_or_edit) {
  for_each_chunk(corners_or_edit, [&](ChunkPosition position, Runs runs) {
    resolution.writes.push_back({ChunkEntity{layer, position}, std::string(runs)});
  });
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
  add_chunk_writes(resolution, write.layer, write.footprint);
}

void add_writes(Resolution& resolution, const TileWrite& write) {
  resolution.corners +=
      std::max<std::int64_t>(corner_count_of(write.edit.corners), std::ssize(write.edit.tiles));
  add_chunk_writes(resolution, write.layer, write.edit);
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

Outline add_outline_change(Resolution& resolution, const stored::OutlineRecord& change,
                           const Contents& contents, MemberId member) {
  stored::OutlineRecord record = contents.outline_record();
  merge(record, change);
  Outline after = outline_of(record);
  check_outline_change(contents.map().outline, after, member);
  resolution.writes.push_back({OutlineEntity{}, change.SerializeAsString()});
  return after;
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
