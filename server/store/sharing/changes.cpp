#include "server/store/sharing/changes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/edits/entities/entity_type.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {

ChangeId stage_change(Database& database, const ChangeOrigin& origin, ChangeId live,
                      const stored::ForkBase& base,
                      const std::function<stored::StagedChange(ChangeId)>& make) {
  constexpr int bases_kept = 8;
  constexpr std::string_view drop =
      "DELETE FROM changes WHERE fork = ? AND map = ? AND map NOT IN (SELECT map FROM long_edits) AND ";
  if (origin.fork == MapId{}) {
    database.run(fmt::format("{}member = ?", drop), origin.fork, origin.map, origin.member);
  } else {
    database.run(
        fmt::format(
            "{}id NOT IN (SELECT id FROM changes WHERE fork = ? AND id <= ? ORDER BY id DESC LIMIT ?)", drop),
        origin.fork, origin.map, origin.fork, live, bases_kept);
  }
  const ChangeId id = all_ids<ChangeId>(database.query("INSERT INTO changes (map, fork, member, created_ms, "
                                                       "record, base) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                                                       origin.map, origin.fork, origin.member, origin.now,
                                                       Blob{""}, Blob{base.SerializeAsString()}))
                          .at(0);
  database.run("UPDATE changes SET record = ? WHERE id = ?", Blob{make(id).SerializeAsString()}, id);
  return id;
}

std::optional<stored::StagedChange> read_change(Database& database, ChangeId id, MapId map, MemberId member) {
  Rows rows =
      database.query("SELECT record FROM changes WHERE id = ? AND map = ? AND member = ?", id, map, member);
  return next_record<stored::StagedChange>(rows);
}

void delete_change(Database& database, ChangeId id) {
  database.run("DELETE FROM changes WHERE id = ?", id);
}

std::vector<std::pair<ChangeId, ChangeOrigin>> pushed_changes(Database& database, MapId project) {
  std::vector<std::pair<ChangeId, ChangeOrigin>> changes;
  Rows rows = database.query(
      "SELECT changes.id, map, member, created_ms FROM changes JOIN maps ON maps.id = map WHERE fork = 0 AND "
      "project = ? "
      "AND deleted_ms IS NULL AND map NOT IN (SELECT map FROM long_edits) ORDER BY 1",
      project);
  while (rows.next()) {
    changes.emplace_back(rows.integer(0), ChangeOrigin{.map = rows.integer<MapId>(1),
                                                       .member = rows.integer<MemberId>(2),
                                                       .now = rows.integer(3)});
  }
  return changes;
}

void add_fork(Database& database, MapId fork, MapId origin, const stored::ForkBase& base) {
  database.run("INSERT INTO forks (fork, origin, base) VALUES (?, ?, ?)", fork, origin,
               Blob{base.SerializeAsString()});
}

MapId origin_of(Database& database, MapId fork) {
  Rows rows = database.query("SELECT origin FROM forks WHERE fork = ?", fork);
  return rows.next() ? rows.integer<MapId>(0) : MapId{};
}

std::vector<MapId> forks_of(Database& database, MapId origin) {
  return all_ids<MapId>(database.query("SELECT fork FROM forks WHERE origin = ? ORDER BY fork", origin));
}

stored::ForkBase read_fork_base(Database& database, MapId fork, ChangeId live) {
  std::vector<stored::ForkBase> found = all_records<stored::ForkBase>(database.query(
      "SELECT base FROM changes WHERE fork = ? AND id <= ? ORDER BY id DESC LIMIT 1", fork, live));
  if (!found.empty()) return std::move(found.front());

  stored::ForkBase first =
      all_records<stored::ForkBase>(database.query("SELECT base FROM forks WHERE fork = ?", fork)).at(0);
  const auto add_state = [&](std::string_view entity, std::string_view data) {
    stored::SubjectBytes& state = *first.add_states();
    state.set_subject(std::string(entity));
    state.set_data(std::string(data));
  };
  for_each_in_snapshot(database, snapshot_of(database, fork), "", highest_key, add_state);
  // A base starts with its outline.
  auto& states = *first.mutable_states();
  std::stable_partition(
      states.pointer_begin(), states.pointer_end(),
      [key = key_of(OutlineEntity{})](const auto* state) { return state->subject() == key; });
  return first;
}

}  // namespace cotile
