#pragma once

// Release 0.1 kept three things in its logs alone: which of a map's contents a bot made, which object ids
// have been used, and who reverted a gesture. Upgrading copies them into the states and the gestures'
// records. It changes no log, and nothing that a map shows.

#include "server/store/maps/slices.hpp"
#include "server/store/records.hpp"

namespace cotile {

// For a map from an archive, whose records are in today's form already. It does nothing if the map is up to
// date. Throws DamagedRecord.
void upgrade_staged_map(Database& reader, const WriteToStore& write, MapId map);

// Every map, in the trash too. No room may be open. One that is damaged is left as it is.
void upgrade_stored_maps(Database& writer);

}  // namespace cotile
