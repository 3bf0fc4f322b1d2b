#pragma once

// The blocking steps of opening a map. Each returns nothing if the map or version has been deleted.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/limits/limits.hpp"
#include "server/runtime/writer.hpp"

namespace cotile {

class Room;

struct RoomAddress {
  MapId map{};
  MapId contents{};  // The same as `map`, or the id of one of its versions.
};

struct MapClaim {
  std::string name;
  std::int64_t fence = 0;
  std::optional<std::string> trouble;  // Why the disk takes no writes. The map then opens read-only.
};

// On the writer's thread. Raises the map's fence, so that no earlier room can commit to it any more.
std::optional<MapClaim> claim_map(Writer& writer, Database& database, RoomAddress address);

// On a reading thread, so that other rooms' commits do not wait for it.
std::shared_ptr<Room> build_room(Database& database, MapId contents, std::int64_t fence,
                                 const Limits& limits);

}  // namespace cotile
