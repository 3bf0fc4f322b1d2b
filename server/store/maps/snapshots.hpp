#pragma once

// A snapshot holds the states that a version or a fork was copied with. It never changes. Its pages (see
// pages.hpp) are stored once for the whole server, with a count of the maps and pages that refer to each.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "server/store/maps/pages.hpp"
#include "server/store/maps/slices.hpp"
#include "server/store/records.hpp"

namespace cotile {

using StateVisitor = std::function<void(std::string_view entity, std::string_view state)>;

// No entity's key sorts after this.
inline constexpr std::string_view highest_key = "\xFF";

// Gives a staged map its snapshot. Pages that the store did not have count against the member's quota.
void write_snapshot(const WriteToStore& write, MapId map, EntityRecords states, MemberId member);

// The hash of the snapshot's root. Empty if the map has none.
std::string snapshot_of(Database& database, MapId map);

// Visits the entities from `first` through `last`, in order. Call it inside a transaction. Throws
// DamagedRecord.
void for_each_in_snapshot(Database& database, std::string_view root, std::string_view first,
                          std::string_view last, const StateVisitor& visit);

// For a map that is being deleted. The pages that only it used become garbage.
void release_snapshot(Database& database, MapId map);

bool has_unused_pages(Database& database);
// Deletes a few. Returns the work done, as a WriteStep does, which is 0 if there were none.
std::size_t delete_unused_pages(Database& database);

}  // namespace cotile
