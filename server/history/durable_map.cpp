#include "server/history/durable_map.hpp"

#include <utility>
#include <vector>

#include "common/edits/entities/contents.hpp"
#include "common/edits/entities/log.hpp"
#include "common/wire/refused.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {

void require_no_long_edit(const StoredMap& stored) {
  if (!stored.long_edit) return;
  throw Refused(v1::Refusal::UNAVAILABLE,
                "The map is partway through a large undo, revert or restore. Try again in a few seconds.");
}

std::optional<DurableMap> read_durable_map(Database& database, MapId map) {
  const std::optional<StoredMap> stored = read_map(database, map);
  if (!stored) return std::nullopt;
  require_no_long_edit(*stored);
  PendingState pending(*stored);
  const Revision revision = pending.revision();
  catch_up_with_library(database, *stored, pending);
  return DurableMap{pending.contents().map(), pending.contents().manual_edits(), revision};
}

namespace {

// The contents of removed layers are kept only for undo, and a copy has no history to undo.
Map without_removed_layers(Map map) {
  std::erase_if(map.tiles, [&](const auto& tiles) { return map.outline.find(tiles.first) == nullptr; });
  std::vector<ObjectId> stranded;
  for (const auto& [id, object] : map.scenery.objects()) {
    if (map.outline.find(object->layer) == nullptr) stranded.push_back(id);
  }
  for (const ObjectId id : stranded) map.scenery.replace(id, nullptr);
  return map;
}

}  // namespace

Commit first_commit(const Map& map, UnixMs now) {
  return first_commit(map, ManualEditMask::all_of(map), now);
}

Commit first_commit(const Map& map, const ManualEditMask& manual_edits, UnixMs now) {
  const Contents contents(without_removed_layers(map), manual_edits);
  stored::Checkpoint checkpoint;
  contents.for_each_entity([&](const Entity& entity) {
    stored::SubjectBytes state;
    state.set_subject(key_of(entity));
    state.set_data(contents.encode_state(entity));
    if (state.data().empty()) return;
    *checkpoint.add_logs() = state;
    *checkpoint.add_states() = std::move(state);
  });
  return {.modified_ms = now, .shape = shape_of(contents), .content = std::move(checkpoint)};
}

Commit version_commit(Database& database, MapId map, UnixMs now) {
  const DurableMap durable = read_durable_map(database, map).value();
  Commit commit = first_commit(durable.map, durable.manual_edits, now);
  commit.revision = durable.revision;
  std::get<stored::Checkpoint>(commit.content).clear_logs();  // Nothing is ever undone in a version.
  return commit;
}

}  // namespace cotile
