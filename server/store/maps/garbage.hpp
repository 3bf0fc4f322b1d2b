#pragma once

// Deletes the rows that are listed as garbage.

#include <functional>

#include "server/store/maps/garbage_list.hpp"
#include "server/store/maps/slices.hpp"
#include "server/store/records.hpp"

namespace cotile {

// Deletes the map's own row. Its other rows and its versions become garbage, as do the pages and images that
// only it used. No record is parsed, so this works on a damaged map.
void discard_map(Database& database, MapId map);

bool has_garbage(Database& database, UnixMs now);

// Deletes what is due, in slices, until none is left or `should_stop` says so.
void collect_garbage(const WriteToStore& write, UnixMs now, const std::function<bool()>& should_stop);
// The same, for a request that has made garbage. After a few seconds it leaves the rest to the janitor.
void collect_garbage_briefly(const WriteToStore& write);

}  // namespace cotile
