#pragma once

#include "common/edits/kinds/resolution.hpp"
#include "server/api/api.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/sharing/changes.hpp"

namespace cotile::api {

// A merge that has been checked, and has yet to be stored.
struct CheckedMerge {
  stored::StagedChange change;
  bool is_empty = true;
  bool changes_library = false;
};

// Works out the writes that turn the map into `wanted`. Throws Refused if the member could not make them.
CheckedMerge check_merge(const Call& call, MapId map, const Contents& contents,
                         const stored::OutlineRecord& art_change, const Map& wanted);

// Stores it for a Merge edit. Applying it notes its id in the map's outline, under that of the fork.
ChangeId stage_merge(Database& writer, const Call& call, MapId map, stored::StagedChange change,
                     MapId fork = {}, ChangeId live = 0, const stored::ForkBase& base = {});

}  // namespace cotile::api
