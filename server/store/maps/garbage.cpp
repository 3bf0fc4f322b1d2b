#include "server/store/maps/garbage.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "server/store/clock.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

// Well within the minute that clients and proxies wait for an answer.
constexpr std::chrono::seconds brief_collection{20};

// Rows that are deleted together may lie far apart in a table and in each of its indexes.
constexpr std::size_t deleted_row_bytes = 2 * row_bytes;
constexpr std::size_t deleted_rows_max = slice_bytes / deleted_row_bytes;
// Deleting data only reads it, which is this many times quicker than writing it.
constexpr std::size_t deletion_speedup = 4;
// What it takes to look through all tables.
constexpr std::size_t search_bytes = 16 * row_bytes;

struct OwnedRows {
  std::string_view table;
  std::string_view owner = "map";
  std::string_view size = "length(record)";
};

constexpr std::array rows_of_a_map{
    OwnedRows{"states", "map", "length(data)"},
    OwnedRows{"logs", "map", "length(data)"},
    OwnedRows{"gestures"},
    OwnedRows{"reaches"},
    OwnedRows{"journal"},
    OwnedRows{"ledgers"},
    OwnedRows{"long_edits"},
    OwnedRows{"long_edit_progress"},
    OwnedRows{"idempotency_keys"},
    OwnedRows{"comments", "map", "length(words)"},
    OwnedRows{"comment_reads", "map", "0"},
    OwnedRows{"library_entries", "project"},
    OwnedRows{"files", "project", "bytes"},
    OwnedRows{"changes", "map", "length(record) + length(base)"},
    OwnedRows{"changes", "fork", "length(record) + length(base)"},
};

// These functions each delete a little. They return the work done, which is 0 if nothing was left.

std::size_t delete_some(Database& database, const OwnedRows& rows, std::int64_t owner) {
  const std::string first_rows = fmt::format("FROM {} WHERE {} = ? LIMIT ?", rows.table, rows.owner);
  std::size_t count = 0;
  std::size_t work = 0;
  for (Rows sizes =
           database.query(fmt::format("SELECT {} {}", rows.size, first_rows), owner, deleted_rows_max);
       work < slice_bytes && sizes.next(); ++count) {
    work += deleted_row_bytes + (sizes.integer<std::size_t>(0) / deletion_speedup);
  }
  if (count == 0) return 0;
  const std::string_view sql = database.dialect() == Dialect::sqlite
                                   ? "DELETE FROM {} WHERE rowid IN (SELECT rowid {})"
                                   : "DELETE FROM {} WHERE ctid = ANY (ARRAY (SELECT ctid {}))";
  database.run(fmt::format(fmt::runtime(sql), rows.table, first_rows), owner, count);
  return work;
}

std::size_t discard_some_versions(Database& database, MapId map) {
  constexpr std::size_t versions_at_once = 16;
  const std::vector<MapId> versions = all_ids<MapId>(
      database.query("SELECT contents FROM versions WHERE map = ? LIMIT ?", map, versions_at_once));
  for (const MapId contents : versions) {
    database.run("DELETE FROM versions WHERE map = ? AND contents = ?", map, contents);
    discard_map(database, contents);
  }
  return versions.size() * search_bytes;
}

std::size_t delete_some_of_map(Database& database, MapId map) {
  discard_map(database, map);  // A staged map still has its row.
  if (const std::size_t work = discard_some_versions(database, map)) return work;
  for (const OwnedRows& rows : rows_of_a_map) {
    if (const std::size_t work = delete_some(database, rows, raw(map))) return work;
  }
  return remove_one_use_by(database, map) ? search_bytes : 0;
}

std::optional<Garbage> next_garbage(Database& database, UnixMs now) {
  Rows rows = database.query("SELECT kind, id FROM garbage WHERE due_ms <= ? ORDER BY kind, id LIMIT 1", now);
  if (!rows.next()) return std::nullopt;
  return Garbage{rows.integer<Garbage::Kind>(0), rows.integer(1)};
}

std::size_t delete_some_garbage(Database& database, UnixMs now) {
  const std::optional<Garbage> garbage = next_garbage(database, now);
  if (!garbage) return delete_unused_pages(database);
  reschedule_garbage(database, *garbage, 0);
  const std::size_t work = garbage->kind == Garbage::Kind::map
                               ? delete_some_of_map(database, MapId{garbage->id})
                               : delete_some(database, {"image_parts", "parts", "length(data)"}, garbage->id);
  if (work > 0) return work;
  database.run("DELETE FROM garbage WHERE kind = ? AND id = ?", garbage->kind, garbage->id);
  return search_bytes;
}

}  // namespace

void discard_map(Database& database, MapId map) {
  release_snapshot(database, map);
  database.run("DELETE FROM maps WHERE id = ?", map);
  add_garbage(database, {Garbage::Kind::map, raw(map)});
}

bool has_garbage(Database& database, UnixMs now) {
  return next_garbage(database, now) || has_unused_pages(database);
}

void collect_garbage(const WriteToStore& write, UnixMs now, const std::function<bool()>& should_stop) {
  for (bool is_done = false; !is_done && !should_stop();) {
    write([&](Database& writer) {
      for (std::size_t bytes = 0; !is_done && bytes < slice_bytes;) {
        const std::size_t work = delete_some_garbage(writer, now);
        is_done = work == 0;
        bytes += work;
      }
    });
  }
}

void collect_garbage_briefly(const WriteToStore& write) {
  const Clock::time_point deadline = Clock::now() + brief_collection;
  collect_garbage(write, now_ms(), [deadline] { return Clock::now() >= deadline; });
}

}  // namespace cotile
