#pragma once

// Brings the records of release 0.1 to today's form, in which tilesets are entries of the outline, and
// classes, types and shapes are fields. Doing it twice changes nothing. Each function throws DamagedRecord.

#include "cotile/v1/archive.pb.h"
#include "server/store/records.hpp"

namespace cotile {

// The states, logs and journal of one row of the table `maps`.
void upgrade_records(Database& writer, MapId map);
void upgrade_records(stored::Archive& archive);

}  // namespace cotile
