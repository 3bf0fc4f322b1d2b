#pragma once

// The queries for dropping history that is past the retention limit. To fold a log is to replace its old
// blocks by a base: one block, at revision 0, with the state that they led to.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/store/records.hpp"

namespace cotile {

// Raises folded_through(). It never lowers it.
void fold_through(Database& database, MapId map, GestureId through);

// The oldest checkpointed gesture that is not folded, and ended at `since` or later.
std::optional<GestureId> first_gesture_since(Database& database, MapId map, UnixMs since);

// The revision of the newest block that ends by `revision`; 0 if there are only bases.
Revision last_block_by(Database& database, MapId map, Revision revision);

// Entities with a block, other than a base, that ends by `revision`.
std::vector<std::string> entities_to_fold(Database& database, MapId map, Revision revision,
                                          std::size_t count_max);

// Replaces the entity's blocks that end by `revision` with the base. An empty base is stored only in a
// fork, where it hides the snapshot's state.
void replace_blocks(Database& database, MapId map, Revision revision, const stored::SubjectBytes& base);

// Deletes up to `count_max` folded gestures after `after`, with their rows in `reaches`. Returns the next
// `after`, or nothing when done. A gesture with edits past the limit is kept, since it may depend on work
// that can still be undone.
std::optional<GestureId> delete_folded_gestures(Database& database, MapId map, GestureId after,
                                                std::size_t count_max);

}  // namespace cotile
