#pragma once

#include "common/edits/entities/contents.hpp"
#include "common/merge/conflicts.hpp"
#include "cotile/v1/merging.pb.h"

namespace cotile {

// For a fork that is being made of this map. Its states are left to the caller.
stored::ForkBase first_fork_base(const Outline& outline);

// A fork with the ids of the map that it came from. Both may have given the same id to different things
// since.
struct AlignedFork {
  stored::OutlineRecord art_change;  // Gives the map the art and types that the fork has added or changed.
  Map map;                           // After that change.
  Map base;
  Map fork;
  stored::ForkBase next_base;  // For the merge after this one.
};

// Throws Refused if the map has no room for the fork's art. `epoch` makes new links unique.
AlignedFork align_fork(const stored::ForkBase& base, const Contents& fork, const Contents& map,
                       std::string_view epoch, Conflicts& conflicts);

}  // namespace cotile
