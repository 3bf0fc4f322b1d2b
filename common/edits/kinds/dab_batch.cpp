#include "common/edits/kinds/dab_batch.hpp"

#include <algorithm>
#include <utility>

#include "common/edits/kinds/resolvers.hpp"
#include "common/map/tools/locks.hpp"
#include "common/map/tools/transitions.hpp"
#include "common/wire/dab.hpp"

namespace cotile {
namespace {

// A batch is decided in one go, so these bound how long it keeps a room from everyone else.
constexpr std::int32_t batched_size_max = 32;
constexpr std::int64_t batch_corners_max = 65'536;
constexpr std::size_t batch_squares_max = 64;

// How many cells from its point hold all that a dab covers, and the cells beside that.
std::int32_t reach_of(const v1::Stroke& dab) {
  return (dab.size() / 2) + 2;
}

}  // namespace

DabBatch::DabBatch(const Proposal& proposal)
    : contents_(proposal.contents),
      settings_(proposal.settings),
      member_(proposal.member.id()),
      spare_(proposal.spare) {}

bool DabBatch::add(const v1::Edit& edit) {
  if (corners_ >= batch_corners_max || squares_ >= batch_squares_max) return false;
  const v1::Stroke* dab = edit.has_paint() ? dab_in(edit) : nullptr;
  if (dab == nullptr || dab->size() < 0 || dab->size() > batched_size_max) return false;
  const v1::Point& point = point_of(*dab);
  const CellRect clear_of_edges = grown(contents_.map().outline.bounds, -reach_of(*dab));
  if (!clear_of_edges.contains({point.x(), point.y()})) return false;

  const Imprint* imprint = imprint_of(edit);
  const CellRect near = grown(CellRect{point.x(), point.y(), 1, 1}, reach_of(*dab));
  if (imprint == nullptr || !is_free(imprint->grid, near)) return false;
  const std::size_t squares_before = imprint->painted->square_count();
  imprint->painted->add(imprint->footprint, {point.x(), point.y()});
  squares_ += imprint->painted->square_count() - squares_before;
  corners_ += imprint->corners;
  ++count_;
  return true;
}

Resolution DabBatch::resolve() const {
  Resolution resolution{.edits = count_};
  for (const auto& [grid, painted] : painted_) {
    for (Footprint& part : painted.parts())
      add_painting(resolution, {grid, std::move(part)}, contents_.map(), member_);
  }
  resolution.corners = corners_;  // The writes leave out the repeats.
  return resolution;
}

const DabBatch::Imprint* DabBatch::imprint_of(const v1::Edit& edit) {
  if (std::exchange(last_edit_, &edit) == &edit) return last_imprint_;
  const auto [known, is_new] = imprints_.try_emplace(&edit);
  std::optional<Imprint>& imprint = known->second;
  if (is_new) imprint = resolve_imprint(edit);
  last_imprint_ = imprint ? &*imprint : nullptr;
  return last_imprint_;
}

// Nothing if the dab is refused, or if what it writes depends on where it is. The map's edge must not clip
// it.
std::optional<DabBatch::Imprint> DabBatch::resolve_imprint(const v1::Edit& edit) {
  const Map& map = contents_.map();
  CornerWrite write;
  try {
    if (set_with_transitions(terrain_named(map.outline, edit.paint().terrain()).id, map.outline) != nullptr)
      return std::nullopt;
    write = resolve_paint(map, edit);
    check_corner_count(settings_, corner_count_of(write.footprint));
  } catch (const Refused&) {
    return std::nullopt;
  }
  const v1::Point& point = point_of(edit.paint());
  for (Span& span : write.footprint)
    span = {span.y - point.y(), span.begin - point.x(), span.end - point.x(), span.terrain};
  const std::int64_t corners = corner_count_of(write.footprint);
  return Imprint{write.layer, std::move(write.footprint), corners, &painted_[write.layer]};
}

// Whether neither a lock nor sparing would trim a write there.
bool DabBatch::is_free(LayerId grid, CellRect cells) const {
  const auto is_in_the_way = [&](const Lock& lock) {
    return binds(lock, member_, grid) && overlaps(cells_of(lock), cells);
  };
  return std::ranges::none_of(contents_.map().outline.locks, is_in_the_way) &&
         !(spare_ && contents_.manual_edits().touches(grid, cells));
}

}  // namespace cotile
