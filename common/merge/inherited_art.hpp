#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "common/edits/entities/contents.hpp"
#include "common/edits/entities/outline_draft.hpp"
#include "cotile/v1/merging.pb.h"

namespace cotile {

// A fork in a project has that project's art and types from its start, though the map that it came from may
// never have had them. Each is named by its kind and its id in the fork.
struct InheritedArt {
  using Ids = std::set<std::pair<ArtKind, std::uint32_t>>;

  Ids needed;  // The fork uses or has changed these, or other art that a merge brings relies on them.
  Ids unneeded;
};

// `before` is the fork as `base` has it.
InheritedArt inherited_art(const stored::ForkBase& base, const Contents& before, const Contents& fork);

}  // namespace cotile
