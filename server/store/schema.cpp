#include "server/store/schema.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace cotile {
namespace {

// A `record` is a message of store.proto or history.proto. `sequence` is the map's count of commits when the
// row was written: revisions would not do, as a commit of only refusals leaves the revision as it was.
constexpr std::string_view first_tables = R"sql(
CREATE TABLE members (
  id         {id},
  name       {text} NOT NULL UNIQUE,
  role       {integer} NOT NULL,
  token_hash {text} NOT NULL UNIQUE,
  only_map   {integer} NOT NULL,  -- 0 for all maps.
  revoked    {integer} NOT NULL DEFAULT 0
){strict};

CREATE TABLE invitations (
  id         {id},
  code_hash  {text} NOT NULL UNIQUE,
  author     {integer} NOT NULL,
  role       {integer} NOT NULL,
  only_map   {integer} NOT NULL,  -- 0 for all maps.
  expires_ms {integer} NOT NULL,  -- 0 for never.
  withdrawn  {integer} NOT NULL DEFAULT 0
){strict};

CREATE TABLE images (
  id     {text} PRIMARY KEY,
  width  {integer} NOT NULL,
  height {integer} NOT NULL,
  png    {blob} NOT NULL
){strict};

CREATE TABLE maps (
  id          {id},
  name        {text},  -- Null for the contents of a version.
  epoch       {text} NOT NULL,
  fence       {integer} NOT NULL DEFAULT 0,
  commits     {integer} NOT NULL DEFAULT 0,
  revision    {integer} NOT NULL DEFAULT 0,
  x           {integer} NOT NULL DEFAULT 0,
  y           {integer} NOT NULL DEFAULT 0,
  width       {integer} NOT NULL DEFAULT 0,
  height      {integer} NOT NULL DEFAULT 0,
  tile_width  {integer} NOT NULL DEFAULT 0,
  tile_height {integer} NOT NULL DEFAULT 0,
  modified_ms {integer} NOT NULL DEFAULT 0,
  deleted_ms  {integer},
  folded      {integer} NOT NULL DEFAULT 0  -- Gestures up to this id can no longer be left out or put back.
){strict};
CREATE UNIQUE INDEX maps_by_name ON maps (name) WHERE deleted_ms IS NULL;

CREATE TABLE versions (
  map         {integer} NOT NULL,
  name        {text} NOT NULL,
  author_name {text} NOT NULL,
  contents    {integer} NOT NULL,  -- A row of maps.
  PRIMARY KEY (map, name)
){strict};

CREATE TABLE journal (
  map      {integer} NOT NULL,
  sequence {integer} NOT NULL,
  record   {blob} NOT NULL,
  PRIMARY KEY (map, sequence)
){strict};

CREATE TABLE states (
  map     {integer} NOT NULL,
  subject {blob} NOT NULL,
  data    {blob} NOT NULL,
  PRIMARY KEY (map, subject)
){strict};

CREATE TABLE logs (
  map      {integer} NOT NULL,
  subject  {blob} NOT NULL,
  sequence {integer} NOT NULL,
  revision {integer} NOT NULL,  -- The checkpoint's: no entry of the block is newer.
  data     {blob} NOT NULL
){strict};
CREATE INDEX logs_by_subject ON logs (map, subject, revision, sequence);
CREATE INDEX logs_by_revision ON logs (map, revision);

CREATE TABLE gestures (
  map            {integer} NOT NULL,
  id             {integer} NOT NULL,
  author         {integer} NOT NULL,
  run            {text} NOT NULL,
  state          {integer} NOT NULL,
  state_revision {integer} NOT NULL,
  ended_ms       {integer} NOT NULL,
  record         {blob} NOT NULL,
  PRIMARY KEY (map, id)
){strict};
CREATE INDEX gestures_by_author ON gestures (map, author, id);
CREATE INDEX gestures_live ON gestures (map, author, id) WHERE state = 0;
CREATE INDEX gestures_undone ON gestures (map, author, state_revision) WHERE state = 1;
CREATE INDEX gestures_in_runs ON gestures (map, id) WHERE run <> '';
CREATE INDEX gestures_by_run ON gestures (map, run, id) WHERE run <> '';

CREATE TABLE reaches (
  map     {integer} NOT NULL,
  gesture {integer} NOT NULL,
  record  {blob} NOT NULL
){strict};
CREATE INDEX reaches_by_gesture ON reaches (map, gesture);

CREATE TABLE long_edits (
  map    {integer} PRIMARY KEY,
  record {blob} NOT NULL
){strict};

-- Apart from the record, which may be long, because each part rewrites it.
CREATE TABLE long_edit_progress (
  map    {integer} PRIMARY KEY,
  record {blob} NOT NULL
){strict};

CREATE TABLE ledgers (
  map    {integer} NOT NULL,
  member {integer} NOT NULL,
  client {text} NOT NULL,
  record {blob} NOT NULL,
  PRIMARY KEY (map, member, client)
){strict};
)sql";

constexpr std::string_view first_of_postgres_alone = R"sql(
-- A row is a lease. It ends by being deleted, so a renewal and an expiry can never both succeed.
CREATE TABLE nodes (
  id      {id},
  process TEXT NOT NULL,  -- The application_name of its connections.
  address {text} NOT NULL,
  key     {text} NOT NULL,
  expires TIMESTAMPTZ NOT NULL
);

CREATE TABLE owners (
  map  {integer} PRIMARY KEY,
  node {integer} NOT NULL REFERENCES nodes ON DELETE CASCADE
);
CREATE INDEX owners_by_node ON owners (node);

CREATE TABLE notices (
  id      {id},
  kind    {integer} NOT NULL,
  subject {integer} NOT NULL,
  posted  TIMESTAMPTZ NOT NULL DEFAULT now()
);
CREATE INDEX notices_by_age ON notices (posted);

-- Compressing these would take longer than all the rest of a commit.
ALTER TABLE journal ALTER record SET STORAGE EXTERNAL;
ALTER TABLE logs ALTER data SET STORAGE EXTERNAL;
ALTER TABLE states ALTER data SET STORAGE EXTERNAL;
ALTER TABLE images ALTER png SET STORAGE EXTERNAL;
)sql";

constexpr std::string_view second_tables = R"sql(
ALTER TABLE members ADD COLUMN password_hash {text} NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN last_limit {text} NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN last_limit_ms {integer} NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN page_bytes {integer} NOT NULL DEFAULT 0;  -- The size of their rows in `pages`.

ALTER TABLE maps ADD COLUMN creator {integer} NOT NULL DEFAULT 0;  -- The member whom first_bytes count against.
ALTER TABLE maps ADD COLUMN first_bytes {integer} NOT NULL DEFAULT 0;
CREATE INDEX maps_by_creator ON maps (creator, first_bytes);

-- The hash of the root page of what a version or a fork was copied with. A fork's rows in `states` override it.
ALTER TABLE maps ADD COLUMN snapshot {blob};

CREATE TABLE pages (
  hash   {blob} PRIMARY KEY,
  member {integer} NOT NULL,  -- The member whom it counts against.
  data   {blob} NOT NULL
){strict};

-- How many maps and stored pages refer to a page. This is counted before the page itself is written.
CREATE TABLE page_uses (
  hash {blob} PRIMARY KEY,
  uses {integer} NOT NULL
){strict_by_key};
CREATE INDEX unused_pages ON page_uses (hash) WHERE uses = 0;

-- A large image has an empty `png`, and is in the rows of image_parts that have this number.
ALTER TABLE images ADD COLUMN parts {integer} NOT NULL DEFAULT 0;

CREATE TABLE image_parts (
  parts {integer} NOT NULL,
  start {integer} NOT NULL,
  data  {blob} NOT NULL,
  PRIMARY KEY (parts, start)
){strict};

CREATE TABLE garbage (
  kind   {integer} NOT NULL,  -- 0 for a map, 1 for an image's parts.
  id     {integer} NOT NULL,
  due_ms {integer} NOT NULL,  -- 0 once it can no longer be reclaimed.
  PRIMARY KEY (kind, id)
){strict};
-- The maps that were half made at a crash.
INSERT INTO garbage (kind, id, due_ms)
  SELECT 0, id, 0 FROM maps WHERE name IS NULL AND id NOT IN (SELECT contents FROM versions);

-- A project is the map that holds its library, and is in itself. `followed` is the project's `sequence` that a map
-- has caught up with, or -1 from a change of project until the map has taken note.
ALTER TABLE maps ADD COLUMN project {integer} NOT NULL DEFAULT 0;
ALTER TABLE maps ADD COLUMN followed {integer} NOT NULL DEFAULT 0;
CREATE INDEX maps_by_project ON maps (project, followed);

CREATE TABLE projects (
  map      {integer} PRIMARY KEY,
  sequence {integer} NOT NULL,  -- Counts the commits that have changed the library.
  file_commits  {integer} NOT NULL DEFAULT 0,  -- Counts the changes to its rows in `files`.
  file_sequence {integer} NOT NULL DEFAULT 0   -- The `sequence` that its tileset and project files show.
){strict};

-- A project's folder. The columns are those of a ProjectFile. The large ones come last, so a listing skips them.
CREATE TABLE files (
  project  {integer} NOT NULL,
  path     {text} NOT NULL,
  kind     {integer} NOT NULL,
  hash     {text} NOT NULL,
  map      {integer} NOT NULL,
  revision {integer} NOT NULL,
  member   {integer} NOT NULL,  -- The member whom `bytes` count against.
  bytes    {integer} NOT NULL,
  refers   {blob} NOT NULL,
  record   {blob} NOT NULL,
  data     {blob} NOT NULL,
  PRIMARY KEY (project, path)
){strict};
CREATE INDEX files_by_member ON files (member, bytes);

CREATE TABLE forks (
  fork   {integer} PRIMARY KEY,
  origin {integer} NOT NULL,
  base   {blob} NOT NULL
){strict};
CREATE INDEX forks_by_origin ON forks (origin);

-- Merges that have been worked out. One from a fork stays once it is applied, for the sake of its `base`.
CREATE TABLE changes (
  id         {id},
  map        {integer} NOT NULL,
  fork       {integer} NOT NULL,  -- 0 for a pushed file.
  member     {integer} NOT NULL,
  created_ms {integer} NOT NULL,
  record     {blob} NOT NULL,
  base       {blob} NOT NULL
){strict};
CREATE INDEX changes_by_fork ON changes (fork, map);

-- A thread's place and state are in the row of its first comment.
CREATE TABLE comments (
  map         {integer} NOT NULL,
  id          {integer} NOT NULL,
  thread      {integer} NOT NULL,
  author      {integer} NOT NULL,
  author_name {text} NOT NULL,
  created_ms  {integer} NOT NULL,
  x           {integer} NOT NULL,
  y           {integer} NOT NULL,
  resolved    {integer} NOT NULL,
  words       {text} NOT NULL,  -- Empty once it is deleted.
  PRIMARY KEY (map, id)
){strict};

CREATE TABLE comment_reads (
  map     {integer} NOT NULL,
  member  {integer} NOT NULL,
  thread  {integer} NOT NULL,
  through {integer} NOT NULL,
  PRIMARY KEY (map, member, thread)
){strict};

-- `bytes_through` is a running total of what the member has written here on the map, by which old rows are dropped.
CREATE TABLE idempotency_keys (
  map           {integer} NOT NULL,
  member        {integer} NOT NULL,
  key_hash      {text} NOT NULL,
  body_hash     {text} NOT NULL,
  bytes_through {integer} NOT NULL,
  record        {blob} NOT NULL,  -- An Ack. Empty until the batch has been answered.
  PRIMARY KEY (map, member, key_hash)
){strict};
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (map, member, bytes_through);

-- The newest state of each entry, whichever of the project's maps changed it.
CREATE TABLE library_entries (
  project  {integer} NOT NULL,
  link     {integer} NOT NULL,
  sequence {integer} NOT NULL,
  record   {blob} NOT NULL,
  PRIMARY KEY (project, link)
){strict};
CREATE INDEX library_entries_by_age ON library_entries (project, sequence);

-- A member without a row here sees all maps.
CREATE TABLE member_maps (
  member {integer} NOT NULL,
  map    {integer} NOT NULL,
  PRIMARY KEY (member, map)
){strict};
INSERT INTO member_maps (member, map) SELECT id, only_map FROM members WHERE only_map <> 0;

CREATE TABLE credentials (
  id         {id},
  member     {integer} NOT NULL,
  kind       {integer} NOT NULL,
  name       {text} NOT NULL,
  origin     {text} NOT NULL,
  created_ms {integer} NOT NULL,
  hash       {text} NOT NULL UNIQUE
){strict};
CREATE INDEX credentials_by_member ON credentials (member);
INSERT INTO credentials (member, kind, name, origin, created_ms, hash)
  SELECT id, CASE name WHEN 'admin' THEN 2 ELSE 0 END, 'First token', '', 0, token_hash FROM members ORDER BY id;

CREATE TABLE sign_in_links (
  hash       {text} PRIMARY KEY,
  member     {integer} NOT NULL,
  author     {integer} NOT NULL,
  expires_ms {integer} NOT NULL
){strict};

-- Format 1 did not record which invitation a member came by, so each one with the member's terms counts.
CREATE TABLE joinings (
  member     {integer} NOT NULL,
  invitation {integer} NOT NULL,
  PRIMARY KEY (member, invitation)
){strict};
INSERT INTO joinings (member, invitation)
  SELECT members.id, invitations.id FROM members JOIN invitations USING (role, only_map)
  WHERE withdrawn = 0 AND author < members.id;

-- Format 1 did not record who uploaded an image. One that no map uses is kept for a day from here.
CREATE TABLE uploads (
  image       {text} NOT NULL,
  member      {integer} NOT NULL,
  uploaded_ms {integer} NOT NULL,
  bytes       {integer} NOT NULL,
  PRIMARY KEY (image, member)
){strict};
CREATE INDEX uploads_by_member ON uploads (member, bytes);
INSERT INTO uploads (image, member, uploaded_ms, bytes) SELECT id, 0, {now_ms}, 0 FROM images;

-- On PostgreSQL, the reference keeps one server from removing an image that another is starting to use.
CREATE TABLE image_uses (
  image {text} NOT NULL REFERENCES images,
  map   {integer} NOT NULL,
  PRIMARY KEY (image, map)
){strict};
CREATE INDEX image_uses_by_map ON image_uses (map);

-- A gesture that spans checkpoints has a row from each. Those of format 1 are numbered below zero.
CREATE TABLE keyed_reaches (
  map      {integer} NOT NULL,
  gesture  {integer} NOT NULL,
  sequence {integer} NOT NULL,
  record   {blob} NOT NULL,
  PRIMARY KEY (map, gesture, sequence)
){strict};
INSERT INTO keyed_reaches SELECT map, gesture, -row_number() OVER (PARTITION BY map, gesture), record FROM reaches;
DROP TABLE reaches;
ALTER TABLE keyed_reaches RENAME TO reaches;

ALTER TABLE gestures ADD COLUMN reverter {integer} NOT NULL DEFAULT 0;
ALTER TABLE gestures ADD COLUMN revert_undone {integer} NOT NULL DEFAULT 0;
CREATE INDEX gestures_by_reverter ON gestures (map, reverter, revert_undone, state_revision) WHERE reverter <> 0;

ALTER TABLE ledgers ADD COLUMN sequence {integer} NOT NULL DEFAULT 0;
ALTER TABLE ledgers ADD COLUMN disposable_bytes {integer} NOT NULL DEFAULT 0;  -- What trimming it would free.
UPDATE ledgers SET disposable_bytes = length(record) WHERE length(record) > 1024;
CREATE INDEX disposable_ledgers ON ledgers (map, member, sequence) WHERE disposable_bytes > 0;

-- Every record in which format 1 can name an image. The subject 'm' is the outline.
CREATE VIEW outline_records (map, data) AS
  SELECT coalesce(versions.map, states.map), data FROM states LEFT JOIN versions ON contents = states.map
    WHERE subject = CAST('m' AS {blob})
  UNION ALL SELECT map, data FROM logs WHERE subject = CAST('m' AS {blob})
  UNION ALL SELECT map, record FROM journal;
)sql";

// Both dialects find an image's id as its 64 characters after "@", which is protobuf's byte for that length.
// No record is parsed, so a damaged map cannot stop the upgrade.
constexpr std::string_view second_of_sqlite_alone = R"sql(
WITH RECURSIVE rests (map, rest) AS (
  SELECT map, substr(data, instr(data, x'40') + 1) FROM outline_records
  UNION ALL SELECT map, substr(rest, instr(rest, x'40') + 1) FROM rests WHERE instr(rest, x'40') > 0
)
INSERT OR IGNORE INTO image_uses (image, map)
  SELECT id, map FROM rests CROSS JOIN images ON id = CAST(substr(rest, 1, 64) AS TEXT);
DROP VIEW outline_records;

-- This is all that a primary key is to SQLite, and it spares copying all history.
DROP INDEX logs_by_subject;
CREATE UNIQUE INDEX logs_by_subject ON logs (map, subject, revision, sequence);

-- SQLite cannot drop a unique column, so the table is made again without token_hash and only_map.
CREATE TABLE new_members (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  name          TEXT NOT NULL UNIQUE,
  role          INTEGER NOT NULL,
  revoked       INTEGER NOT NULL DEFAULT 0,
  password_hash TEXT NOT NULL DEFAULT '',
  last_limit    TEXT NOT NULL DEFAULT '',
  last_limit_ms INTEGER NOT NULL DEFAULT 0,
  page_bytes    INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO new_members (id, name, role, revoked) SELECT id, name, role, revoked FROM members;
DROP TABLE members;
ALTER TABLE new_members RENAME TO members;
)sql";

constexpr std::string_view second_of_postgres_alone = R"sql(
INSERT INTO image_uses (image, map)
  SELECT DISTINCT images.id, map
  FROM outline_records,
    regexp_matches(encode(data, 'escape'), '@([0-9a-f]{{64}})', 'g') AS mention
    JOIN images ON images.id = convert_to(mention[1], 'UTF8');
DROP VIEW outline_records;

ALTER TABLE logs ADD PRIMARY KEY (map, subject, revision, sequence);
DROP INDEX logs_by_subject;

ALTER TABLE members DROP COLUMN token_hash, DROP COLUMN only_map;

ALTER TABLE image_parts ALTER data SET STORAGE EXTERNAL;
)sql";

std::string for_sqlite(std::string_view sql) {
  return fmt::format(fmt::runtime(sql), fmt::arg("id", "INTEGER PRIMARY KEY AUTOINCREMENT"),
                     fmt::arg("integer", "INTEGER"), fmt::arg("text", "TEXT"), fmt::arg("blob", "BLOB"),
                     fmt::arg("strict", " STRICT"), fmt::arg("strict_by_key", " STRICT, WITHOUT ROWID"),
                     fmt::arg("now_ms", "1000 * strftime('%s', 'now')"));
}

// Text is bytes too. So names match and sort as in SQLite, whatever the database's encoding and collation.
std::string for_postgres(std::string_view sql) {
  return fmt::format(fmt::runtime(sql), fmt::arg("id", "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"),
                     fmt::arg("integer", "BIGINT"), fmt::arg("text", "BYTEA"), fmt::arg("blob", "BYTEA"),
                     fmt::arg("strict", ""), fmt::arg("strict_by_key", ""),
                     fmt::arg("now_ms", "1000 * extract(epoch FROM now())"));
}

}  // namespace

std::vector<std::string> schema_steps(Dialect dialect) {
  if (dialect == Dialect::sqlite) {
    return {for_sqlite(first_tables), for_sqlite(second_tables) + for_sqlite(second_of_sqlite_alone)};
  }
  return {for_postgres(first_tables) + for_postgres(first_of_postgres_alone),
          for_postgres(second_tables) + for_postgres(second_of_postgres_alone)};
}

void refuse_newer_format(std::string_view store, std::int64_t format, std::span<const std::string> steps) {
  if (format >= 0 && format <= std::ssize(steps)) return;
  throw std::runtime_error(
      fmt::format("{} has store format {}, and this cotile-server reads up to format {}. "
                  "It was left as it is. Upgrade cotile-server.",
                  store, format, steps.size()));
}

}  // namespace cotile
