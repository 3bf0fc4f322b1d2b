#pragma once

// Rows that nothing can find any more, and that are too many to delete in one transaction. The transaction
// that hides them also lists them in the table `garbage`, so after a crash any server can finish the job.

#include <cstdint>
#include <functional>

#include "server/store/maps/slices.hpp"
#include "server/store/records.hpp"

namespace cotile {

struct Garbage {
  enum class Kind : std::uint8_t { map, image_parts };

  Kind kind{};
  std::int64_t id = 0;
};

// It is deleted once `due` has passed.
void add_garbage(Database& database, Garbage garbage, UnixMs due = 0);

// Each returns false, and changes nothing, if it is not listed or its deletion has begun.
bool reschedule_garbage(Database& database, Garbage garbage, UnixMs due);
bool reclaim_garbage(Database& database, Garbage garbage);

// For a server that is starting and has the store to itself, so that nothing can still be being staged.
void make_all_garbage_due(Database& database);

// Deletes the map's own row. Its other rows and its versions become garbage, as do the pages and images that
// only it used. No record is parsed, so this works on a damaged map.
void discard_map(Database& database, MapId map);

bool has_garbage(Database& database, UnixMs now);

// Deletes what is due, in slices, until none is left or `should_stop` says so.
void collect_garbage(const WriteToStore& write, UnixMs now, const std::function<bool()>& should_stop);
// The same, for a request that has made garbage. After a few seconds it leaves the rest to the janitor.
void collect_garbage_briefly(const WriteToStore& write);

}  // namespace cotile
