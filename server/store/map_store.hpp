#pragma once

// A map's contents and history. Everything here blocks, so it runs on the store's threads.
// History is read as of the last checkpoint.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cotile/store/records.hpp"
#include "cotile/v1/history.pb.h"

namespace cotile {

class Database;

// Writes: it raises the fence. Nothing if the map is gone.
std::optional<StoredMap> open_map(Database& database, MapId map);

// The same records as of one moment, on any connection. The fence stays, so an open room goes on.
std::optional<StoredMap> read_map(Database& database, MapId map);

// Runs inside the caller's transaction, so that many rooms share one sync.
// False, with nothing written, if the fence has moved or the map is gone.
[[nodiscard]] bool write_commit(Database& database, const Commit& commit);

std::optional<stored::Ledger> read_ledger(Database& database, MapId map, MemberId member,
                                          std::string_view client);

// One block for each checkpoint that added to the log, oldest first, but for those that end before `from`.
void read_log(Database& database, MapId map, std::string_view subject,
              const std::function<void(std::string_view block)>& visit, Revision from = 0);

// The subjects whose logs may have an entry newer than this.
std::vector<std::string> subjects_logged_after(Database& database, MapId map, Revision revision);

// Gestures up to this id are past the retention limit. 0 if none is.
GestureId folded_through(Database& database, MapId map);

std::optional<v1::Gesture> find_gesture(Database& database, MapId map, GestureId id);

// The subjects that a gesture wrote to, each once.
std::vector<std::string> read_reach(Database& database, MapId map, GestureId gesture);

// The member's newest live gesture.
std::optional<v1::Gesture> gesture_to_undo(Database& database, MapId map, MemberId member);

// Of the gestures that the member has undone since starting their newest one, the one undone last.
std::optional<v1::Gesture> gesture_to_redo(Database& database, MapId map, MemberId member);

// In any state, oldest first.
void for_each_gesture(Database& database, MapId map, const std::function<void(const v1::Gesture&)>& visit);
std::vector<v1::Gesture> gestures_since(Database& database, MapId map, MemberId author, UnixMs since);
std::vector<v1::Gesture> gestures_of_run(Database& database, MapId map, std::string_view run);

}  // namespace cotile
