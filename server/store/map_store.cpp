#include "cotile/store/map_store.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "cotile/store/database.hpp"

namespace cotile {
namespace {

// The SQL spells states as numbers, as a partial index serves only a query that repeats its condition.
static_assert(v1::Gesture::LIVE == 0 && v1::Gesture::UNDONE == 1 && v1::Gesture::State_MAX == 2);

// Reads rows whose first column is a message.
template <typename Message>
std::optional<Message> next_record(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  const std::string_view bytes = rows.bytes(0);
  Message record;
  if (!record.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw std::runtime_error(
        fmt::format("A stored {} is damaged. Restore the data folder from a backup.", record.GetTypeName()));
  }
  return record;
}

template <typename Message>
std::vector<Message> all_records(Rows rows) {
  std::vector<Message> records;
  while (std::optional<Message> record = next_record<Message>(rows)) records.push_back(*std::move(record));
  return records;
}

std::optional<StoredMap> read_heading(Database& database, MapId map) {
  Rows rows = database.query(
      "SELECT name, epoch, fence, revision FROM maps WHERE id = ? AND deleted_ms IS NULL", map);
  if (!rows.next()) return std::nullopt;
  return StoredMap{.id = map,
                   .name = std::string(rows.bytes(0)),
                   .epoch = std::string(rows.bytes(1)),
                   .fence = rows.integer(2),
                   .revision = rows.integer<Revision>(3)};
}

std::vector<stored::SubjectBytes> read_states(Database& database, MapId map) {
  std::vector<stored::SubjectBytes> states;
  Rows rows = database.query("SELECT subject, data FROM states WHERE map = ? ORDER BY subject", map);
  while (rows.next()) {
    stored::SubjectBytes& state = states.emplace_back();
    state.set_subject(std::string(rows.bytes(0)));
    state.set_data(std::string(rows.bytes(1)));
  }
  return states;
}

// Checks the fence and moves the map on, in one statement. Gives the commit's sequence number.
std::optional<std::int64_t> advance_map(Database& database, const Commit& commit) {
  Rows rows = database.query(
      "UPDATE maps SET commits = commits + 1, revision = ?, modified_ms = coalesce(nullif(?, 0), "
      "modified_ms) "
      "WHERE id = ? AND fence = ? AND deleted_ms IS NULL RETURNING commits",
      commit.revision, commit.modified_ms, commit.map, commit.fence);
  if (!rows.next()) return std::nullopt;
  return rows.integer(0);
}

void write_shape(Database& database, MapId map, const MapShape& shape) {
  database.run(
      "UPDATE maps SET x = ?, y = ?, width = ?, height = ?, tile_width = ?, tile_height = ? WHERE id = ?",
      shape.bounds.x(), shape.bounds.y(), shape.bounds.width(), shape.bounds.height(), shape.tile.width(),
      shape.tile.height(), map);
}

void write_state(Database& database, MapId map, const stored::SubjectBytes& state) {
  if (state.data().empty()) {
    database.run("DELETE FROM states WHERE map = ? AND subject = ?", map, Blob{state.subject()});
    return;
  }
  database.run(
      "INSERT INTO states (map, subject, data) VALUES (?, ?, ?) "
      "ON CONFLICT (map, subject) DO UPDATE SET data = excluded.data",
      map, Blob{state.subject()}, Blob{state.data()});
}

void write_gesture(Database& database, MapId map, const v1::Gesture& gesture) {
  database.run(
      "INSERT INTO gestures (map, id, author, run, state, state_revision, ended_ms, record) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (map, id) DO UPDATE "
      "SET state = excluded.state, state_revision = excluded.state_revision, ended_ms = excluded.ended_ms, "
      "record = excluded.record",
      map, gesture.id(), gesture.author(), gesture.run(), gesture.state(), gesture.state_revision(),
      gesture.ended_ms(), Blob{gesture.SerializeAsString()});
}

void write_ledger(Database& database, MapId map, const stored::Ledger& ledger) {
  database.run(
      "INSERT INTO ledgers (map, member, client, record) VALUES (?, ?, ?, ?) "
      "ON CONFLICT (map, member, client) DO UPDATE SET record = excluded.record",
      map, ledger.member(), ledger.client(), Blob{ledger.SerializeAsString()});
}

void write_batch(Database& database, MapId map, std::int64_t sequence, const stored::Batch& batch) {
  database.run("INSERT INTO journal (map, sequence, record) VALUES (?, ?, ?)", map, sequence,
               Blob{batch.SerializeAsString()});
}

void write_checkpoint(Database& database, MapId map, std::int64_t sequence, Revision revision,
                      const stored::Checkpoint& checkpoint) {
  database.run("DELETE FROM journal WHERE map = ?", map);  // First, so that what follows reuses its pages.
  if (checkpoint.carried().ByteSizeLong() > 0) write_batch(database, map, sequence, checkpoint.carried());

  for (const stored::SubjectBytes& state : checkpoint.states()) write_state(database, map, state);
  for (const stored::SubjectBytes& log : checkpoint.logs()) {
    database.run("INSERT INTO logs (map, subject, sequence, revision, data) VALUES (?, ?, ?, ?, ?)", map,
                 Blob{log.subject()}, sequence, revision, Blob{log.data()});
  }
  for (const v1::Gesture& gesture : checkpoint.gestures()) write_gesture(database, map, gesture);
  for (const stored::Checkpoint::Reach& reach : checkpoint.reaches()) {
    database.run("INSERT INTO reaches (map, gesture, record) VALUES (?, ?, ?)", map, reach.gesture(),
                 Blob{reach.SerializeAsString()});
  }
  for (const stored::Ledger& ledger : checkpoint.ledgers()) write_ledger(database, map, ledger);
}

}  // namespace

std::optional<StoredMap> open_map(Database& database, MapId map) {
  Transaction transaction(database);
  database.run("UPDATE maps SET fence = fence + 1 WHERE id = ? AND deleted_ms IS NULL", map);
  std::optional<StoredMap> opened = read_map(database, map);
  transaction.commit();
  return opened;
}

std::optional<StoredMap> read_map(Database& database, MapId map) {
  const Transaction snapshot(database);
  std::optional<StoredMap> stored = read_heading(database, map);
  if (!stored) return std::nullopt;
  stored->states = read_states(database, map);
  stored->journal = all_records<stored::Batch>(
      database.query("SELECT record FROM journal WHERE map = ? ORDER BY sequence", map));
  return stored;
}

bool write_commit(Database& database, const Commit& commit) {
  const std::optional<std::int64_t> sequence = advance_map(database, commit);
  if (!sequence) return false;
  if (commit.shape) write_shape(database, commit.map, *commit.shape);
  if (const auto* batch = std::get_if<stored::Batch>(&commit.content)) {
    write_batch(database, commit.map, *sequence, *batch);
  } else {
    write_checkpoint(database, commit.map, *sequence, commit.revision,
                     std::get<stored::Checkpoint>(commit.content));
  }
  return true;
}

std::optional<stored::Ledger> read_ledger(Database& database, MapId map, MemberId member,
                                          std::string_view client) {
  Rows rows = database.query("SELECT record FROM ledgers WHERE map = ? AND member = ? AND client = ?", map,
                             member, client);
  return next_record<stored::Ledger>(rows);
}

void read_log(Database& database, MapId map, std::string_view subject,
              const std::function<void(std::string_view block)>& visit, Revision from) {
  Rows rows = database.query(
      "SELECT data FROM logs WHERE map = ? AND subject = ? AND revision >= ? ORDER BY sequence", map,
      Blob{subject}, from);
  while (rows.next()) visit(rows.bytes(0));
}

std::vector<std::string> subjects_logged_after(Database& database, MapId map, Revision revision) {
  std::vector<std::string> subjects;
  Rows rows =
      database.query("SELECT DISTINCT subject FROM logs WHERE map = ? AND revision > ?", map, revision);
  while (rows.next()) subjects.emplace_back(rows.bytes(0));
  return subjects;
}

GestureId folded_through(Database& database, MapId map) {
  Rows rows = database.query("SELECT folded FROM maps WHERE id = ?", map);
  return rows.next() ? rows.integer<GestureId>(0) : 0;
}

std::vector<std::string> read_reach(Database& database, MapId map, GestureId gesture) {
  std::vector<std::string> subjects;
  Rows rows = database.query("SELECT record FROM reaches WHERE map = ? AND gesture = ?", map, gesture);
  while (const auto reach = next_record<stored::Checkpoint::Reach>(rows)) {
    subjects.insert(subjects.end(), reach->subjects().begin(), reach->subjects().end());
  }
  std::sort(subjects.begin(), subjects.end());
  subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
  return subjects;
}

std::optional<v1::Gesture> gesture_to_undo(Database& database, MapId map, MemberId member) {
  Rows rows = database.query(
      "SELECT record FROM gestures WHERE map = ? AND author = ? AND state = 0 ORDER BY id DESC LIMIT 1", map,
      member);
  return next_record<v1::Gesture>(rows);
}

std::optional<v1::Gesture> gesture_to_redo(Database& database, MapId map, MemberId member) {
  // Listing every state lets the index by author find the newest gesture in three steps.
  Rows rows = database.query(
      "SELECT record FROM gestures WHERE map = ? AND author = ? AND state = 1 AND state_revision > "
      "(SELECT max(id) FROM gestures WHERE map = ? AND author = ? AND state IN (0, 1, 2)) "
      "ORDER BY state_revision DESC LIMIT 1",
      map, member, map, member);
  return next_record<v1::Gesture>(rows);
}

std::optional<v1::Gesture> find_gesture(Database& database, MapId map, GestureId id) {
  Rows rows = database.query("SELECT record FROM gestures WHERE map = ? AND id = ?", map, id);
  return next_record<v1::Gesture>(rows);
}

std::vector<v1::Gesture> gestures_since(Database& database, MapId map, MemberId author, UnixMs since) {
  return all_records<v1::Gesture>(
      database.query("SELECT record FROM gestures WHERE map = ? AND author = ? AND ended_ms >= ? ORDER BY id",
                     map, author, since));
}

void for_each_gesture(Database& database, MapId map, const std::function<void(const v1::Gesture&)>& visit) {
  Rows rows = database.query("SELECT record FROM gestures WHERE map = ? ORDER BY id", map);
  while (const auto gesture = next_record<v1::Gesture>(rows)) visit(*gesture);
}

std::vector<v1::Gesture> gestures_of_run(Database& database, MapId map, std::string_view run) {
  return all_records<v1::Gesture>(database.query(
      "SELECT record FROM gestures WHERE map = ? AND run = ? AND run <> '' ORDER BY id", map, run));
}

}  // namespace cotile
