#pragma once

// Queries that only verifying a store needs.

#include <string>
#include <vector>

#include "common/map/art/sheet.hpp"
#include "server/store/records.hpp"

namespace cotile {

// The checkpointed states and the journal of a map, even if it is in the trash.
StoredMap read_any_map(Database& database, MapId map);

// The keys of the entities that have a checkpointed state or log, sorted.
std::vector<std::string> list_entities(Database& database, MapId map);

// Throws std::runtime_error at the first gesture, reach, ledger or long edit that does not parse.
void check_history_records(Database& database, MapId map);

std::vector<ImageId> list_images(Database& database);

}  // namespace cotile
