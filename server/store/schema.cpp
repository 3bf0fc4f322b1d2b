#include "cotile/store/schema.hpp"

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

std::string for_sqlite(std::string_view sql) {
  return fmt::format(fmt::runtime(sql), fmt::arg("id", "INTEGER PRIMARY KEY AUTOINCREMENT"),
                     fmt::arg("integer", "INTEGER"), fmt::arg("text", "TEXT"), fmt::arg("blob", "BLOB"),
                     fmt::arg("strict", " STRICT"));
}

// Text is bytes too. So names match and sort as in SQLite, whatever the database's encoding and collation.
std::string for_postgres(std::string_view sql) {
  return fmt::format(fmt::runtime(sql), fmt::arg("id", "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"),
                     fmt::arg("integer", "BIGINT"), fmt::arg("text", "BYTEA"), fmt::arg("blob", "BYTEA"),
                     fmt::arg("strict", ""));
}

}  // namespace

std::vector<std::string> schema_steps(Dialect dialect) {
  if (dialect == Dialect::sqlite) return {for_sqlite(first_tables)};
  return {for_postgres(first_tables) + for_postgres(first_of_postgres_alone)};
}

void refuse_newer_format(std::string_view store, std::int64_t format, std::span<const std::string> steps) {
  if (format >= 0 && format <= std::ssize(steps)) return;
  throw std::runtime_error(
      fmt::format("{} has store format {}, and this cotile-server reads up to format {}. "
                  "It was left as it is. Upgrade cotile-server.",
                  store, format, steps.size()));
}

}  // namespace cotile
