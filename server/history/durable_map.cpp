#include "cotile/history/durable_map.hpp"

#include "cotile/history/draft.hpp"
#include "cotile/store/map_store.hpp"

namespace cotile {

std::optional<DurableMap> read_durable_map(Database& database, MapId map) {
  const std::optional<StoredMap> stored = read_map(database, map);
  if (!stored) return std::nullopt;
  const Draft draft(*stored);
  return DurableMap{draft.contents().map(), draft.revision()};
}

}  // namespace cotile
