#pragma once

// Forks, and the merges that wait to be applied.

#include <functional>
#include <optional>
#include <vector>

#include "cotile/v1/merging.pb.h"
#include "server/store/records.hpp"

namespace cotile {

class Database;

using ChangeId = std::int64_t;

struct ChangeOrigin {
  MapId map{};
  MapId fork{};  // 0 for a pushed file.
  MemberId member = 0;
  UnixMs now = 0;
};

// `make` gets the new change's id. Of a fork's earlier changes, those after `live` are dropped, since they
// were undone or never applied. Of pushed ones, the member's own are.
ChangeId stage_change(Database& database, const ChangeOrigin& origin, ChangeId live,
                      const stored::ForkBase& base,
                      const std::function<stored::StagedChange(ChangeId)>& make);
// Nothing unless it was staged for this map and member.
std::optional<stored::StagedChange> read_change(Database& database, ChangeId id, MapId map, MemberId member);
void delete_change(Database& database, ChangeId id);

// The pushed changes for a project's maps and library. `now` is when each was staged.
std::vector<std::pair<ChangeId, ChangeOrigin>> pushed_changes(Database& database, MapId project);

// The base needs no states, since they are the fork's snapshot.
void add_fork(Database& database, MapId fork, MapId origin, const stored::ForkBase& base);
// 0 if the map is no fork.
MapId origin_of(Database& database, MapId fork);
std::vector<MapId> forks_of(Database& database, MapId origin);
// The fork as it was at the change `live`, or at the newest one before it that is kept, or else when it was
// made.
stored::ForkBase read_fork_base(Database& database, MapId fork, ChangeId live);

}  // namespace cotile
