#pragma once

#include <vector>

#include "cotile/v1/review.pb.h"
#include "server/store/records.hpp"

namespace cotile {

class Database;

// Oldest first, without the comments that were deleted. `unread` is counted for the reader.
std::vector<v1::Thread> read_threads(Database& database, MapId map, MemberId reader);
// With the deleted ones. Ids count up from 1, so the next comment's is one more.
std::uint64_t count_comments(Database& database, MapId map);
// If the comment has the thread's id, it starts that thread.
void add_comment(Database& database, MapId map, const v1::Thread& thread, const v1::Comment& comment);
void delete_comment(Database& database, MapId map, std::uint64_t comment);
void set_resolved(Database& database, MapId map, std::uint64_t thread, bool resolved);
void mark_read(Database& database, MapId map, MemberId reader, std::uint64_t thread, std::uint64_t through);

}  // namespace cotile
