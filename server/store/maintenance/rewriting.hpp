#pragma once

#include <functional>

#include "server/store/records.hpp"

namespace cotile {

// For a migration. Passes each state, block of a log and log in the journal of the map to `rewrite`, and
// stores those that it changes. No room may have the map open.
void rewrite_records(Database& writer, MapId map, const std::function<void(stored::SubjectBytes&)>& rewrite);

}  // namespace cotile
