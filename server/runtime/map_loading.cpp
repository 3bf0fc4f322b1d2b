#include "server/runtime/map_loading.hpp"

#include "server/room/room.hpp"
#include "server/runtime/memory.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {

std::optional<MapClaim> claim_map(Writer& writer, Database& database, RoomAddress address) {
  const std::optional<MapEntry> entry = find_map(database, address.map);
  std::optional<std::int64_t> fence;
  try {
    if (!writer.trouble()) fence = raise_fence(database, address.contents);
  } catch (const DiskError& error) {
    writer.report(error);
  }
  const std::optional<std::string> trouble = writer.trouble();
  if (!entry || (!fence && !trouble)) return std::nullopt;
  return MapClaim{entry->name, fence.value_or(0), trouble};
}

std::shared_ptr<Room> build_room(Database& database, MapId contents, std::int64_t fence,
                                 const Limits& limits) {
  std::optional<StoredMap> stored = read_map(database, contents);
  if (!stored) return nullptr;
  stored->fence = fence;
  auto room = std::make_shared<Room>(*stored, RoomLimits{.server = limits, .can_save = fence != 0});
  stored.reset();
  release_free_memory();  // The records can be larger than the map.
  return room;
}

}  // namespace cotile
