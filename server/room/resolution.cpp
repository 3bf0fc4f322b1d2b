#include "cotile/room/resolution.hpp"

#include <utility>

#include "cotile/history/outline_record.hpp"
#include "cotile/history/touch.hpp"
#include "cotile/map/locks.hpp"
#include "cotile/proto/convert.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/outline_edits.hpp"

namespace cotile {
namespace {

// Revisions never repeat, so neither do these. The high bit keeps them clear of ids that people count out.
ObjectId unused_object_id(const Scenery& scenery, Revision revision) {
  constexpr std::uint64_t stride = std::uint64_t{1} << 48U;
  std::uint64_t id = stride + revision;
  while (scenery.find(ObjectId{id})) id += stride;
  return ObjectId{id};
}

Resolution after_trimming(const Lock* lock, bool nothing_left) {
  if (lock == nullptr) return {};
  if (nothing_left) throw locked_by(*lock);
  return {.outcome = notice(fmt::format("The part in {} was left out.", describe(*lock)))};
}

void add_chunk_writes(Resolution& resolution, LayerId layer, const auto& corners_or_tiles) {
  for_each_chunk(corners_or_tiles, [&](ChunkPosition position, Runs runs) {
    resolution.writes.push_back({ChunkSubject{layer, position}, std::string(runs)});
  });
}

Resolution place_object(const Map& map, const Proposal& proposal) {
  Resolution resolution;
  Object object = resolve_place(map, proposal.edit.place());
  if (object.id == ObjectId{}) {
    object.id = unused_object_id(map.scenery, proposal.revision);
    resolution.outcome.emplace().set_object(raw(object.id));
  }
  stored::ObjectWrite write;
  *write.mutable_place() = to_message(object);
  note_touch(write, nullptr, &object, map.outline);
  resolution.writes.push_back({object.id, write.SerializeAsString()});
  return resolution;
}

Resolution alter_object(const Contents& contents, const Proposal& proposal) {
  const Map& map = contents.map();
  const v1::Edit& edit = proposal.edit;
  const ObjectId id{edit.has_change_object() ? edit.change_object().id() : edit.remove_object().id()};
  const Object& before = object_with_id(map, id);
  stored::ObjectWrite write;
  if (edit.has_change_object()) {
    const Object after = resolve_change(map, edit.change_object());
    *write.mutable_change() = edit.change_object();
    note_touch(write, &before, &after, map.outline);
  } else {
    *write.mutable_remove() = edit.remove_object();
    note_touch(write, &before, nullptr, map.outline);
  }
  if (proposal.spare && contents.handwork().includes(id)) {
    return {.outcome = notice("The object was spared: a person placed it or changed it last.")};
  }
  return {.writes = {{id, write.SerializeAsString()}}};
}

}  // namespace

v1::Outcome notice(std::string text) {
  v1::Outcome outcome;
  outcome.set_notice(std::move(text));
  return outcome;
}

Resolution resolve_corner_edit(const Contents& contents, const Proposal& proposal) {
  CornerWrite write = resolve_corners(contents.map(), proposal.edit);
  const Lock* lock =
      trim_to_locks(write.footprint, contents.map().outline, proposal.member.id(), write.layer);
  Resolution resolution = after_trimming(lock, write.footprint.empty());
  if (proposal.spare) write.footprint = contents.handwork().spare(write.layer, write.footprint);
  if (write.footprint.empty()) return {.outcome = notice("All of it was spared: people painted there last.")};

  for (const Span& span : write.footprint) resolution.corners += span.end - span.begin;
  add_chunk_writes(resolution, write.layer, write.footprint);
  return resolution;
}

Resolution resolve_stamp_edit(const Contents& contents, const Proposal& proposal) {
  StampWrite write = resolve_stamp(contents.map(), proposal.edit.stamp());
  const Lock* lock = trim_to_locks(write.tiles, contents.map().outline, proposal.member.id(), write.layer);
  Resolution resolution = after_trimming(lock, write.tiles.empty());
  if (proposal.spare) {
    std::erase_if(write.tiles,
                  [&](Override next) { return contents.handwork().touches(write.layer, next.cell); });
  }
  resolution.corners = std::ssize(write.tiles);
  add_chunk_writes(resolution, write.layer, write.tiles);
  return resolution;
}

Resolution resolve_object_edit(const Contents& contents, const Proposal& proposal) {
  Resolution resolution =
      proposal.edit.has_place() ? place_object(contents.map(), proposal) : alter_object(contents, proposal);
  for (const auto& [subject, payload] : resolution.writes) {
    check_outside_locks(subject, payload, contents.map().outline, proposal.member.id());
  }
  return resolution;
}

Resolution resolve_outline_edit(const Contents& contents, const Proposal& proposal, PixelSize image_size) {
  const stored::OutlineRecord change = outline_change(contents, proposal.edit, image_size);
  check_outline_change(contents, change, proposal.member.id());
  return {.writes = {{OutlineSubject{}, change.SerializeAsString()}}};
}

}  // namespace cotile
