#pragma once

#include <optional>

#include "cotile/map/map.hpp"
#include "cotile/store/records.hpp"

namespace cotile {

class Database;

// A map at one revision, with every edit that had been acknowledged by then.
struct DurableMap {
  Map map;
  Revision revision = 0;
};

// Reads the whole map on any connection, without opening a room or disturbing one that is open. It blocks.
// Nothing if the map is gone. Throws std::runtime_error if the records are damaged.
std::optional<DurableMap> read_durable_map(Database& database, MapId map);

}  // namespace cotile
