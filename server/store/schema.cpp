#include "cotile/store/schema.hpp"

#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

namespace cotile {
namespace {

constexpr int application_id = 0x436F'546C;  // "CoTl", in the file's header.

// A `record` is a message of store.proto or history.proto. `sequence` is the map's count of commits when the
// row was written: revisions would not do, as a commit of only refusals leaves the revision as it was.
constexpr const char* tables = R"sql(
CREATE TABLE members (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  name       TEXT NOT NULL UNIQUE,
  role       INTEGER NOT NULL,
  token_hash TEXT NOT NULL UNIQUE,
  only_map   INTEGER NOT NULL,  -- 0 for all maps.
  revoked    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE invitations (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  code_hash  TEXT NOT NULL UNIQUE,
  author     INTEGER NOT NULL,
  role       INTEGER NOT NULL,
  only_map   INTEGER NOT NULL,  -- 0 for all maps.
  expires_ms INTEGER NOT NULL,  -- 0 for never.
  withdrawn  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE images (
  id     TEXT PRIMARY KEY,
  width  INTEGER NOT NULL,
  height INTEGER NOT NULL,
  png    BLOB NOT NULL
) STRICT;

CREATE TABLE maps (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  name        TEXT,  -- Null for the contents of a version.
  epoch       TEXT NOT NULL,
  fence       INTEGER NOT NULL DEFAULT 0,
  commits     INTEGER NOT NULL DEFAULT 0,
  revision    INTEGER NOT NULL DEFAULT 0,
  x           INTEGER NOT NULL DEFAULT 0,
  y           INTEGER NOT NULL DEFAULT 0,
  width       INTEGER NOT NULL DEFAULT 0,
  height      INTEGER NOT NULL DEFAULT 0,
  tile_width  INTEGER NOT NULL DEFAULT 0,
  tile_height INTEGER NOT NULL DEFAULT 0,
  modified_ms INTEGER NOT NULL DEFAULT 0,
  deleted_ms  INTEGER,
  folded      INTEGER NOT NULL DEFAULT 0  -- Gestures up to this id can no longer be left out or put back.
) STRICT;
CREATE UNIQUE INDEX maps_by_name ON maps (name) WHERE deleted_ms IS NULL;

CREATE TABLE versions (
  map         INTEGER NOT NULL,
  name        TEXT NOT NULL,
  author_name TEXT NOT NULL,
  contents    INTEGER NOT NULL,  -- A row of maps.
  PRIMARY KEY (map, name)
) STRICT;

CREATE TABLE journal (
  map      INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  record   BLOB NOT NULL,
  PRIMARY KEY (map, sequence)
) STRICT;

CREATE TABLE states (
  map     INTEGER NOT NULL,
  subject BLOB NOT NULL,
  data    BLOB NOT NULL,
  PRIMARY KEY (map, subject)
) STRICT;

CREATE TABLE logs (
  map      INTEGER NOT NULL,
  subject  BLOB NOT NULL,
  sequence INTEGER NOT NULL,
  revision INTEGER NOT NULL,  -- The checkpoint's: no entry of the block is newer.
  data     BLOB NOT NULL
) STRICT;
CREATE INDEX logs_by_subject ON logs (map, subject, revision, sequence);
CREATE INDEX logs_by_revision ON logs (map, revision);

CREATE TABLE gestures (
  map            INTEGER NOT NULL,
  id             INTEGER NOT NULL,
  author         INTEGER NOT NULL,
  run            TEXT NOT NULL,
  state          INTEGER NOT NULL,
  state_revision INTEGER NOT NULL,
  ended_ms       INTEGER NOT NULL,
  record         BLOB NOT NULL,
  PRIMARY KEY (map, id)
) STRICT;
CREATE INDEX gestures_by_author ON gestures (map, author, id);
CREATE INDEX gestures_live ON gestures (map, author, id) WHERE state = 0;
CREATE INDEX gestures_undone ON gestures (map, author, state_revision) WHERE state = 1;
CREATE INDEX gestures_in_runs ON gestures (map, id) WHERE run <> '';
CREATE INDEX gestures_by_run ON gestures (map, run, id) WHERE run <> '';

CREATE TABLE reaches (
  map     INTEGER NOT NULL,
  gesture INTEGER NOT NULL,
  record  BLOB NOT NULL
) STRICT;
CREATE INDEX reaches_by_gesture ON reaches (map, gesture);

CREATE TABLE long_edits (
  map    INTEGER PRIMARY KEY,
  record BLOB NOT NULL
) STRICT;

-- Apart from the record, which may be long, because each part rewrites it.
CREATE TABLE long_edit_progress (
  map    INTEGER PRIMARY KEY,
  record BLOB NOT NULL
) STRICT;

CREATE TABLE ledgers (
  map    INTEGER NOT NULL,
  member INTEGER NOT NULL,
  client TEXT NOT NULL,
  record BLOB NOT NULL,
  PRIMARY KEY (map, member, client)
) STRICT;
)sql";

}  // namespace

FileKind identify_file(SQLite::Database& file) {
  const int application = file.execAndGet("PRAGMA application_id").getInt();
  const int format = file.execAndGet("PRAGMA user_version").getInt();
  const bool has_tables = file.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() > 0;
  if (application == 0 && format == 0 && !has_tables) return FileKind::blank;

  if (application != application_id) {
    throw std::runtime_error(
        fmt::format("{} is another program's database, and was left as it is. Choose another data folder.",
                    file.getFilename()));
  }
  if (format > store_format) {
    throw std::runtime_error(
        fmt::format("{} has store format {}, and this cotile-server reads up to format {}. "
                    "It was left as it is. Upgrade cotile-server.",
                    file.getFilename(), format, store_format));
  }
  return FileKind::store;
}

void check_pages(SQLite::Database& file) {
  if (file.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
    throw std::runtime_error(fmt::format(
        "{} is damaged, and was left as it is. Restore a backup with --restore.", file.getFilename()));
  }
}

void create_tables(SQLite::Database& file) {
  SQLite::Transaction transaction(file);
  file.exec(tables);
  file.exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, store_format));
  transaction.commit();
}

}  // namespace cotile
