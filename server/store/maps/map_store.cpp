#include "server/store/maps/map_store.hpp"

#include <algorithm>
#include <set>

#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/ledger_rows.hpp"
#include "server/store/maps/projects.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

std::optional<StoredMap> read_map_row(Database& database, MapId map) {
  Rows rows = database.query(
      "SELECT name, epoch, fence, revision, project, followed FROM maps WHERE id = ? AND deleted_ms IS NULL",
      map);
  if (!rows.next()) return std::nullopt;
  return StoredMap{.id = map,
                   .name = std::string(rows.bytes(0)),
                   .epoch = std::string(rows.bytes(1)),
                   .fence = rows.integer(2),
                   .revision = rows.integer<Revision>(3),
                   .project = rows.integer<MapId>(4),
                   .followed = rows.integer(5)};
}

// An undone or restored gesture takes no more edits. So if a checkpoint holds a gesture with a
// state_revision, it is changing that gesture's state.
bool reverses_folded_gesture(Database& database, MapId map, const stored::Checkpoint& checkpoint) {
  const GestureId folded = folded_through(database, map);
  const auto& yet_to_reverse = checkpoint.long_edit().reversal().gestures();
  if (!yet_to_reverse.empty() && yet_to_reverse[0] <= folded) return true;
  return std::ranges::any_of(checkpoint.gestures(), [&](const v1::Gesture& gesture) {
    return gesture.id() <= folded && gesture.state_revision() != 0;
  });
}

bool depends_on_removed_data(Database& database, const Commit& commit) {
  const auto is_removed = [&](const ImageId& image) { return !read_image_size(database, image); };
  if (std::ranges::any_of(commit.images, is_removed)) return true;
  const auto* checkpoint = std::get_if<stored::Checkpoint>(&commit.content);
  if (checkpoint == nullptr) return false;
  lock_map(database, commit.map);
  if (reverses_folded_gesture(database, commit.map, *checkpoint)) return true;
  const stored::LongEdit& long_edit = checkpoint->long_edit();
  return long_edit.has_restore() && !has_contents(database, MapId{long_edit.restore().version()});
}

// Checks the fence and updates the map's row, in one statement. Returns the commit's sequence number.
constexpr std::string_view advance_map_sql =
    "UPDATE maps SET commits = commits + 1, revision = ?, modified_ms = coalesce(nullif(?, 0), modified_ms) "
    "WHERE id = ? AND fence = ? AND deleted_ms IS NULL RETURNING commits";

std::optional<std::int64_t> advance_map(Database& database, const Commit& commit) {
  Rows rows = database.query(advance_map_sql, commit.revision, commit.modified_ms, commit.map, commit.fence);
  if (!rows.next()) return std::nullopt;
  return rows.integer(0);
}

void write_shape(Database& database, MapId map, const MapShape& shape) {
  database.run(
      "UPDATE maps SET x = ?, y = ?, width = ?, height = ?, tile_width = ?, tile_height = ? WHERE id = ?",
      shape.bounds.x(), shape.bounds.y(), shape.bounds.width(), shape.bounds.height(), shape.tile.width(),
      shape.tile.height(), map);
}

void write_batch(Database& database, MapId map, std::int64_t sequence, const stored::Batch& batch) {
  database.run("INSERT INTO journal (map, sequence, record) VALUES (?, ?, ?)", map, sequence,
               Blob{batch.SerializeAsString()});
}

void write_long_edit(Database& database, MapId map, const stored::Checkpoint& checkpoint) {
  if (checkpoint.has_long_edit()) {
    database.run("INSERT INTO long_edits (map, record) VALUES (?, ?)", map,
                 Blob{checkpoint.long_edit().SerializeAsString()});
  }
  database.run("DELETE FROM long_edit_progress WHERE map = ?", map);
  if (checkpoint.progress().done()) {
    database.run("DELETE FROM long_edits WHERE map = ?", map);
  } else {
    database.run("INSERT INTO long_edit_progress (map, record) VALUES (?, ?)", map,
                 Blob{checkpoint.progress().SerializeAsString()});
  }
}

void read_long_edit(Database& database, StoredMap& stored) {
  Rows edits = database.query("SELECT record FROM long_edits WHERE map = ?", stored.id);
  stored.long_edit = next_record<stored::LongEdit>(edits);
  if (!stored.long_edit) return;
  Rows progress = database.query("SELECT record FROM long_edit_progress WHERE map = ?", stored.id);
  stored.progress = next_record<stored::LongEdit::Progress>(progress).value();
}

void write_checkpoint(Database& database, MapId map, std::int64_t sequence, Revision revision,
                      const stored::Checkpoint& checkpoint) {
  // Deleted first, so that the rows below reuse its pages.
  database.run("DELETE FROM journal WHERE map = ?", map);
  if (checkpoint.carried().ByteSizeLong() > 0) write_batch(database, map, sequence, checkpoint.carried());

  for (const stored::SubjectBytes& state : checkpoint.states()) write_state(database, map, state);
  for (const stored::SubjectBytes& log : checkpoint.logs()) {
    database.run("INSERT INTO logs (map, subject, sequence, revision, data) VALUES (?, ?, ?, ?, ?)", map,
                 Blob{log.subject()}, sequence, revision, Blob{log.data()});
  }
  for (const v1::Gesture& gesture : checkpoint.gestures()) write_gesture(database, map, gesture);
  for (const stored::Checkpoint::Reach& reach : checkpoint.reaches()) {
    database.run("INSERT INTO reaches (map, gesture, sequence, record) VALUES (?, ?, ?, ?)", map,
                 reach.gesture(), sequence, Blob{reach.SerializeAsString()});
  }
  write_ledgers(database, map, sequence, checkpoint);
  if (checkpoint.has_progress()) write_long_edit(database, map, checkpoint);
}

}  // namespace

std::optional<std::int64_t> raise_fence(Database& database, MapId map) {
  Transaction transaction(database);
  database.run("UPDATE maps SET fence = fence + 1 WHERE id = ? AND deleted_ms IS NULL", map);
  const std::optional<StoredMap> heading = read_map_row(database, map);
  transaction.commit();
  return heading ? std::optional(heading->fence) : std::nullopt;
}

void lock_map(Database& database, MapId map) {
  database.run("UPDATE maps SET fence = fence WHERE id = ?", map);
}

std::optional<StoredMap> read_map(Database& database, MapId map) {
  const Transaction snapshot(database);
  std::optional<StoredMap> stored = read_map_row(database, map);
  if (!stored) return std::nullopt;
  stored->states = read_states(database, map);
  stored->journal = read_journal(database, map);
  read_long_edit(database, *stored);
  return stored;
}

bool has_contents(Database& database, MapId map) {
  return read_map_row(database, map).has_value();
}

std::vector<MapId> maps_with_long_edits(Database& database) {
  return all_ids<MapId>(
      database.query("SELECT map FROM long_edits JOIN maps ON id = map WHERE deleted_ms IS NULL"));
}

std::vector<stored::SubjectBytes> read_states(Database& database, MapId map) {
  std::vector<stored::SubjectBytes> states;
  for_each_state(database, map, "", highest_key, [&](std::string_view entity, std::string_view data) {
    stored::SubjectBytes& state = states.emplace_back();
    state.set_subject(std::string(entity));
    state.set_data(std::string(data));
  });
  return states;
}

std::vector<stored::Batch> read_journal(Database& database, MapId map) {
  return all_records<stored::Batch>(
      database.query("SELECT record FROM journal WHERE map = ? ORDER BY sequence", map));
}

void for_each_state(Database& database, MapId map, std::string_view first, std::string_view last,
                    const std::function<void(std::string_view entity, std::string_view state)>& visit) {
  const std::string snapshot = snapshot_of(database, map);
  Rows own = database.query(
      "SELECT subject, data FROM states WHERE map = ? AND subject BETWEEN ? AND ? ORDER BY subject", map,
      Blob{first}, Blob{last});
  bool has_own = own.next();
  // Returns whether the map has a row for this very entity.
  const auto visit_own_through = [&](std::string_view entity) {
    bool overrides = false;
    for (; has_own && own.bytes(0) <= entity; has_own = own.next()) {
      overrides = own.bytes(0) == entity;
      if (!own.bytes(1).empty()) visit(own.bytes(0), own.bytes(1));
    }
    return overrides;
  };
  for_each_in_snapshot(database, snapshot, first, last, [&](std::string_view entity, std::string_view state) {
    if (!visit_own_through(entity)) visit(entity, state);
  });
  visit_own_through(last);
}

bool write_commit(Database& database, const Commit& commit) {
  if (depends_on_removed_data(database, commit)) return false;
  const std::optional<std::int64_t> sequence = advance_map(database, commit);
  if (!sequence) return false;
  if (commit.shape) write_shape(database, commit.map, *commit.shape);
  for (const ImageId& image : commit.images) record_use(database, image, commit.map);
  if (commit.library) write_library_commit(database, commit.map, *commit.library);
  if (const auto* batch = std::get_if<stored::Batch>(&commit.content)) {
    if (!commit.library || batch->ByteSizeLong() > 0) write_batch(database, commit.map, *sequence, *batch);
  } else {
    write_checkpoint(database, commit.map, *sequence, commit.revision,
                     std::get<stored::Checkpoint>(commit.content));
  }
  return true;
}

bool only_appends(const Commit& commit) {
  // Every member is named, so that a new one does not compile until it has been considered here.
  const auto& [map, fence, revision, modified_ms, shape, content, logged_bytes, images, library] = commit;
  return std::holds_alternative<stored::Batch>(content) && !shape && images.empty() && !library;
}

// If the map's row is not updated, the sequence number is null, which the table refuses.
void append_commit(Database& database, const Commit& commit) {
  static const std::string sql = fmt::format(
      "WITH advanced AS ({}) "
      "INSERT INTO journal (map, sequence, record) VALUES (?, (SELECT commits FROM advanced), ?)",
      advance_map_sql);
  database.run(sql, commit.revision, commit.modified_ms, commit.map, commit.fence, commit.map,
               Blob{std::get<stored::Batch>(commit.content).SerializeAsString()});
}

// An empty state is stored too, since it must hide what a fork's snapshot has.
void write_state(Database& database, MapId map, const stored::SubjectBytes& state) {
  database.run(
      "INSERT INTO states (map, subject, data) VALUES (?, ?, ?) "
      "ON CONFLICT (map, subject) DO UPDATE SET data = excluded.data",
      map, Blob{state.subject()}, Blob{state.data()});
}

void write_gesture(Database& database, MapId map, const v1::Gesture& gesture) {
  database.run(
      "INSERT INTO gestures (map, id, author, run, state, state_revision, ended_ms, reverter, revert_undone, "
      "record) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (map, id) DO UPDATE "
      "SET state = excluded.state, state_revision = excluded.state_revision, ended_ms = excluded.ended_ms, "
      "reverter = excluded.reverter, revert_undone = excluded.revert_undone, record = excluded.record",
      map, gesture.id(), gesture.author(), gesture.run(), gesture.state(), gesture.state_revision(),
      gesture.ended_ms(), gesture.reverter(), gesture.revert_undone() ? 1 : 0,
      Blob{gesture.SerializeAsString()});
}

// A fork's logs start with the states in its snapshot, except for a log that has been folded into a base.
// The snapshot is asked for in the same query, at revision -1, to spare all other maps a round trip.
void read_log(Database& database, MapId map, std::string_view entity,
              const std::function<void(std::string_view block)>& visit, Revision from, Revision through) {
  Rows rows = database.query(
      "SELECT data, revision, sequence FROM logs WHERE map = ? AND subject = ? AND revision >= ? "
      "UNION ALL SELECT snapshot, -1, 0 FROM maps WHERE id = ? AND snapshot IS NOT NULL ORDER BY 2, 3",
      map, Blob{entity}, from, map);
  bool has_row = rows.next();
  if (has_row && rows.integer(1) < 0) {
    const std::string snapshot(rows.bytes(0));
    has_row = rows.next();
    const bool has_base = has_row && rows.integer(2) == 0;
    const auto visit_state = [&](std::string_view /*entity*/, std::string_view state) { visit(state); };
    if (from == 0 && !has_base) for_each_in_snapshot(database, snapshot, entity, entity, visit_state);
  }
  // An imported log has many blocks under one revision.
  for (Revision previous = 0; has_row; has_row = rows.next()) {
    const auto revision = rows.integer<Revision>(1);
    if (previous > through && revision != previous) return;
    visit(rows.bytes(0));
    previous = revision;
  }
}

void for_each_log_block(Database& database, MapId map, std::string_view first, std::string_view last,
                        const std::function<void(std::string_view entity, std::string_view block)>& visit) {
  Rows rows = database.query("SELECT subject, data FROM logs WHERE map = ? AND subject BETWEEN ? AND ?", map,
                             Blob{first}, Blob{last});
  while (rows.next()) visit(rows.bytes(0), rows.bytes(1));
}

// Duplicates are removed here. With DISTINCT, SQLite would scan the map's whole index by entity.
std::vector<std::string> entities_logged_after(Database& database, MapId map, Revision revision) {
  std::set<std::string> entities;
  Rows rows = database.query("SELECT subject FROM logs WHERE map = ? AND revision > ?", map, revision);
  while (rows.next()) entities.emplace(rows.bytes(0));
  return {entities.begin(), entities.end()};
}

GestureId folded_through(Database& database, MapId map) {
  Rows rows = database.query("SELECT folded FROM maps WHERE id = ?", map);
  return rows.next() ? rows.integer<GestureId>(0) : 0;
}

}  // namespace cotile
