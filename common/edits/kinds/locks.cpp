#include "common/map/tools/locks.hpp"

#include <algorithm>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/edits/rights.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

// There is a limit because every edit is checked against every lock.
constexpr std::size_t locks_max = 256;

// Locks that merely touch are allowed, so that teammates can split a map. Neither can paint the corners
// on their common border.
bool collide(const Lock& a, const Lock& b) {
  const bool share_a_layer = !a.layer || !b.layer || a.layer == b.layer;
  return a.owner != b.owner && share_a_layer && overlaps(cells_of(a), cells_of(b));
}

Lock claimed_lock(const Outline& outline, const Proposal& proposal) {
  const v1::Claim& claim = proposal.edit.lock();
  if (!claim.has_cells() && claim.layer().empty()) {
    throw Refused(v1::Refusal::INVALID, "The lock claims nothing. Give it cells, a layer or both.");
  }
  if (outline.locks.size() >= locks_max) {
    throw Refused(v1::Refusal::TOO_LARGE, "A map holds at most {} locks. Lift some first.", locks_max);
  }
  if (!claim.note().empty()) check_name("note", claim.note());

  Lock lock{.id = LockId{proposal.revision},
            .owner = proposal.member.id(),
            .owner_name = proposal.member.name(),
            .note = claim.note()};
  if (!claim.layer().empty()) lock.layer = layer_named(outline, claim.layer()).id;
  if (claim.has_cells()) lock.cells = checked_cells("lock", claim.cells());
  if (!overlaps(cells_of(lock), outline.bounds)) {
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "The lock lies outside the map. Move it onto the map.");
  }
  for (const Lock& other : outline.locks) {
    if (collide(lock, other)) throw locked_by(other);
  }
  return lock;
}

}  // namespace

Resolution claim_lock(const Proposal& proposal) {
  require_map(proposal, "cells to lock");
  stored::OutlineRecord change;
  *change.add_locks() = to_message(claimed_lock(proposal.contents.map().outline, proposal));
  Resolution resolution{.writes = {{OutlineEntity{}, change.SerializeAsString()}}};
  resolution.outcome.emplace().set_lock(proposal.revision);
  return resolution;
}

Resolution release_lock(const Proposal& proposal) {
  const std::vector<Lock>& locks = proposal.contents.map().outline.locks;
  const std::uint64_t id = proposal.edit.unlock().lock();
  const auto lock = std::ranges::find(locks, LockId{id}, &Lock::id);
  if (lock == locks.end()) {
    throw Refused(v1::Refusal::NOT_FOUND, "This map has no lock {}. It may have been lifted already.", id)
        .or_plainly("That lock has already been lifted.");
  }
  if (lock->owner != proposal.member.id()) require(proposal.member, Right::lift_locks);
  stored::OutlineRecord change;
  change.add_lifted_locks(id);
  return {.writes = {{OutlineEntity{}, change.SerializeAsString()}}};
}

}  // namespace cotile
