#include "server/history/upgrade.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/edits/entities/stored.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/log/replay.hpp"
#include "server/history/upgrade_records.hpp"
#include "server/store/database.hpp"
#include "server/store/maintenance/audit.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

bool has_old_states(Database& database, MapId map) {
  const std::string key = key_of(OutlineEntity{});
  bool is_old = false;
  for_each_state(database, map, key, key, [&](std::string_view /*key*/, std::string_view state) {
    for_each_entry(state, [&](const LogEntry& entry) { is_old = entry.is_anonymous(); });
  });
  return is_old;
}

void rewrite_states(Database& database, MapId map, const std::vector<std::string>& keys, WriteSteps& steps) {
  const PendingState pending(StoredMap{.states = read_any_map(database, map).states});
  const Contents& saved = pending.contents();
  Contents replayed;
  replayed.take(OutlineEntity{}, saved);
  for (const std::string& key : keys) {
    const Entity entity = entity_of(key);
    if (!std::holds_alternative<OutlineEntity>(entity)) replay_stored_log(database, map, entity, replayed);
    if (!saved.same(entity, replayed)) continue;
    stored::SubjectBytes state;
    state.set_subject(key);
    state.set_data(replayed.encode_state(entity));
    steps.emplace_back([map, state = std::move(state)](Database& writer) {
      write_state(writer, map, state);
      return row_bytes + state.data().size();
    });
  }
}

// A damaged version must not keep its map from being upgraded.
void upgrade_version(Database& writer, MapId contents) {
  try {
    Transaction transaction(writer);
    upgrade_records(writer, contents);
    transaction.commit();
  } catch (const DamagedRecord&) {
    return;  // Opening the version reports the damage.
  }
}

void name_reverters(Database& database, MapId map, const std::vector<std::string>& keys, WriteSteps& steps) {
  std::vector<v1::Gesture> reverted;
  for_each_gesture(database, map, [&](const v1::Gesture& gesture) {
    if (gesture.state() == v1::Gesture::REVERTED) reverted.push_back(gesture);
  });
  if (reverted.empty()) return;

  // Each log of a gesture has all of its marks, in order.
  std::map<GestureId, MemberId> left_out_by;
  const auto note_mark = [&](const LogEntry& entry) {
    if (entry.kind == EntryKind::left_out) left_out_by[entry.gesture] = entry.author;
  };
  for (const std::string& key : keys) {
    read_log(database, map, key, [&](std::string_view block) { for_each_entry(block, note_mark); });
  }
  for (v1::Gesture& gesture : reverted) {
    const auto reverter = left_out_by.find(gesture.id());
    if (reverter == left_out_by.end() || reverter->second == gesture.author()) continue;
    // An archive names only the authors of gestures, so the admin may be unknown.
    const std::optional<v1::Member> admin = find_member(database, reverter->second);
    gesture.set_reverted_by(admin ? admin->name() : "an admin");
    steps.emplace_back([map, gesture](Database& writer) {
      write_gesture(writer, map, gesture);
      return row_bytes;
    });
  }
}

WriteSteps copy_from_logs(Database& database, MapId map) {
  const std::vector<std::string> keys = list_entities(database, map);
  WriteSteps steps;
  rewrite_states(database, map, keys, steps);
  name_reverters(database, map, keys, steps);
  return steps;
}

void upgrade_map(Database& writer, MapId map) {
  if (!has_old_states(writer, map)) return;
  Transaction transaction(writer);
  lock_map(writer, map);
  if (!has_old_states(writer, map)) return;  // Another server was first.
  upgrade_records(writer, map);
  for (const VersionEntry& version : list_versions(writer, map)) upgrade_version(writer, version.contents);
  for (const WriteStep& step : copy_from_logs(writer, map)) step(writer);
  transaction.commit();
}

}  // namespace

void upgrade_staged_map(Database& reader, const WriteToStore& write, MapId map) {
  if (has_old_states(reader, map)) write_in_slices(write, copy_from_logs(reader, map));
}

void upgrade_stored_maps(Database& writer) {
  for (const MapEntry& map : list_maps_and_trash(writer)) {
    try {
      upgrade_map(writer, map.id);
    } catch (const DamagedRecord&) {
      continue;  // Opening that map reports the damage. The others are still served.
    }
  }
}

}  // namespace cotile
