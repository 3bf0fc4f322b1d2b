// How each handler of table.hpp applies locks and sparing.

#include <algorithm>
#include <utility>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/kinds/table.hpp"
#include "common/edits/library/uses.hpp"
#include "common/map/tools/locks.hpp"

namespace cotile {
namespace {

// `lock` is the first that trimmed the edit, if any did.
Resolution after_trimming(const Lock* lock, bool nothing_left) {
  if (lock != nullptr && nothing_left) throw locked_by(*lock);
  Resolution resolution;  // Not `{}`, which would also zero the whole empty outcome, for every stroke.
  if (lock != nullptr) resolution.outcome = notice(left_out_by(*lock));
  return resolution;
}

Resolution all_spared() {
  return {.outcome = notice("All of it was spared: people painted there last.")};
}

Resolution run_handler(SetsCorners handler, const Proposal& proposal) {
  const Map& map = proposal.contents.map();
  CornerWrite write = handler.resolve(map, proposal.edit);
  const Lock* lock = trim_to_locks(write.footprint, map.outline, proposal.member.id(), write.layer);
  Resolution resolution = after_trimming(lock, write.footprint.empty());
  if (proposal.spare) write.footprint = proposal.contents.manual_edits().spare(write.layer, write.footprint);
  if (write.footprint.empty()) return all_spared();
  const TerrainId terrain = write.footprint.front().terrain;
  if (std::ranges::all_of(write.footprint, [&](const Span& span) { return span.terrain == terrain; }))
    resolution.only_use = {owner_of(write.layer), terrain};
  add_painting(resolution, std::move(write), map, proposal.member.id());
  return resolution;
}

Resolution run_handler(SetsTiles handler, const Proposal& proposal) {
  const Map& map = proposal.contents.map();
  TileWrite write = handler.resolve(map, proposal.edit);
  if (write.edit.empty()) return {};
  const Lock* lock = trim_to_locks(write.edit, map.outline, proposal.member.id(), write.layer);
  Resolution resolution = after_trimming(lock, write.edit.empty());
  if (proposal.spare) spare_manual_edits(write, proposal.contents.manual_edits());
  if (write.edit.empty()) return all_spared();
  add_with_displaced(resolution, write, map, proposal.member.id());
  return resolution;
}

Resolution run_handler(ChangesObjects handler, const Proposal& proposal) {
  Resolution resolution = handler.resolve(proposal);
  check_outside_locks(resolution, proposal.contents.map().outline, proposal.member.id());
  return resolution;
}

Resolution run_handler(ChangesOutline handler, const Proposal& proposal) {
  Resolution resolution;
  const stored::OutlineRecord change = handler.resolve(proposal);
  if (add_outline_change(resolution, change, proposal.contents, proposal.member.id())) {
    const Map& map = proposal.contents.map();
    const Outline after = outline_after(change, proposal.contents);
    check_used_art_stays(with_library_uses(uses_of(map), after), map.outline, after, proposal.settings.where);
  }
  return resolution;
}

Resolution run_handler(ResolvesItself handler, const Proposal& proposal) {
  return handler.resolve(proposal);
}

}  // namespace

Resolution resolve(const Writes& handler, const Proposal& proposal) {
  return std::visit([&](auto chosen) { return run_handler(chosen, proposal); }, handler);
}

CornerWrite resolve_corners(const Map& map, const v1::Edit& edit) {
  const EditKind kind = kind_of(edit);
  const auto* writes = std::get_if<Writes>(&kind.handler);
  if (const auto* corners = std::get_if<SetsCorners>(writes)) return corners->resolve(map, edit);
  if (const auto* tiles = std::get_if<SetsTiles>(writes)) {
    TileWrite write = tiles->resolve(map, edit);
    return {write.layer, std::move(write.edit.corners)};
  }
  throw Refused(v1::Refusal::INVALID, R"(The edit sets no corners. Give "paint", "erase" or "block".)");
}

}  // namespace cotile
