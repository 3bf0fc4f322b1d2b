#pragma once

// A map's contents and history. Everything here blocks, so it runs on the store's threads.
// History is read as of the last checkpoint.

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/records.hpp"

namespace cotile {

// Raises the map's fencing token and returns it, so that a room that opened the map earlier can no longer
// commit. Returns nothing if the map is gone.
std::optional<std::int64_t> raise_fence(Database& database, MapId map);

// Locks the map's row until the caller's transaction ends. Commits and other changes to the map wait.
void lock_map(Database& database, MapId map);

// Reads a consistent snapshot, on any connection. Returns nothing if the map is gone.
std::optional<StoredMap> read_map(Database& database, MapId map);

// Whether a map, or a version, is there and outside the trash.
bool has_contents(Database& database, MapId map);

std::vector<MapId> maps_with_long_edits(Database& database);

// Gestures up to this id are past the retention limit, and can no longer be undone or restored. 0 if none is.
GestureId folded_through(Database& database, MapId map);

// The states as of the last checkpoint.
std::vector<stored::SubjectBytes> read_states(Database& database, MapId map);

// The commits since the last checkpoint, oldest first.
std::vector<stored::Batch> read_journal(Database& database, MapId map);

// The last checkpoint's states, of the entities from `first` through `last`, in order.
void for_each_state(Database& database, MapId map, std::string_view first, std::string_view last,
                    const std::function<void(std::string_view entity, std::string_view state)>& visit);

// Runs inside the caller's transaction, so that many rooms share one sync.
// False, with nothing written, if the fence has moved, the map is gone, or the commit needs an image
// that has been removed or a gesture that has been folded meanwhile.
[[nodiscard]] bool write_commit(Database& database, const Commit& commit);

// Whether all that the commit writes is a row of the journal, as with most.
[[nodiscard]] bool only_appends(const Commit& commit);
// Writes such a commit to PostgreSQL without waiting for an answer, so that any number of them share one
// round trip. Where write_commit() would return false, the caller's whole transaction fails.
void append_commit(Database& database, const Commit& commit);

// Visits the entity's log, oldest first, in one block for each checkpoint that added to it. Blocks that end
// before `from` are skipped, and so are those that start after `through`.
void read_log(Database& database, MapId map, std::string_view entity,
              const std::function<void(std::string_view block)>& visit, Revision from = 0,
              Revision through = std::numeric_limits<Revision>::max());

// The same for the entities from `first` through `last`, with their blocks in no order. It leaves out the
// states that a fork started with.
void for_each_log_block(Database& database, MapId map, std::string_view first, std::string_view last,
                        const std::function<void(std::string_view entity, std::string_view block)>& visit);

// The entities whose logs may have an entry newer than this.
std::vector<std::string> entities_logged_after(Database& database, MapId map, Revision revision);

// These write part of a commit directly, for upgrading a map that no room has open.
void write_state(Database& database, MapId map, const stored::SubjectBytes& state);
void write_gesture(Database& database, MapId map, const v1::Gesture& gesture);

}  // namespace cotile
