#pragma once

#include <functional>

namespace cotile {

class Database;

// Something that a room needs read. The shell runs it on a reading thread, then runs what it returns on
// the room's thread, if the room is still there. The first half touches nothing of the room's.
using Lookup = std::function<std::function<void()>(Database&)>;

}  // namespace cotile
