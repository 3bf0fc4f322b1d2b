#pragma once

// What concerns all maps of a project. Each function runs on a reading thread, and may throw Refused.

#include <functional>
#include <string>

#include "common/edits/entities/contents.hpp"
#include "common/edits/library/library.hpp"
#include "cotile/v1/access.pb.h"
#include "server/history/log/pending_state.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/projects.hpp"

namespace cotile {

// How a refusal names the map: as `the map "game/town"`, or as `the library "game/"`.
std::string named_in_refusal(std::string_view map_name);

// Publishing takes a while to reach every map. Whoever reads one from the store meanwhile follows in memory.
void catch_up_with_library(Database& database, const StoredMap& stored, PendingState& pending);
Contents current_contents(Database& database, const StoredMap& stored);

// Reads each of the project's maps in turn, the library first.
void for_each_map_of(Database& database, MapId project,
                     const std::function<void(const MapEntry&, const Contents&)>& visit);

// Throws Refused unless the member may change the library of the project, if there is one.
void require_project_access(const v1::Member& member, MapId project);

// For a change to one map's outline. If it reaches the library, the member must have access to the whole
// project, and nothing may go that another of its maps uses.
void check_project_allows(Database& database, MapId map, const v1::Member& member,
                          const stored::OutlineRecord& before, const stored::OutlineRecord& after);

// Follows the news, after linking the map's entries if it is the first. Returns false if not all of it fits.
bool follow_news(OutlineDraft& draft, const LibraryNews& news, const std::function<Uses()>& find_uses);

// The map's entries as they would be, had it followed no change to them after that revision.
Library library_without_followed(Database& database, MapId map, Revision since, AssumedState assumed);

// Marks the news as known: a digest for each entry of it that the map has, and none for those that it
// removes.
void note_followed(Digests& known, const LibraryNews& news, const Library& own);

LibraryCommit library_commit(MapId project, std::int64_t followed, const Library& changes);

}  // namespace cotile
