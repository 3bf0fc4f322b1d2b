#pragma once

// Rows that nothing can find any more, and that are too many to delete in one transaction. The transaction
// that hides them also lists them in the table `garbage`, so after a crash any server can finish the job.

#include <cstdint>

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

}  // namespace cotile
