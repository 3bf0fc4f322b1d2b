#include "server/store/maps/projects.hpp"

#include "server/store/database.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {

LibraryNews read_library(Database& database, MapId project, std::int64_t after) {
  LibraryNews news{.project = project, .is_first = after == project_is_new};
  if (Rows row = database.query("SELECT sequence FROM projects WHERE map = ?", project); row.next())
    news.sequence = row.integer(0);
  Rows rows =
      database.query("SELECT record FROM library_entries WHERE project = ? AND sequence > ?", project, after);
  while (const auto entry = next_record<stored::LibraryEntry>(rows))
    news.entries[entry->entry().link()] = *entry;
  return news;
}

LibraryNews read_library_news(Database& database, MapId map, MapId project, std::int64_t followed) {
  MapId now{};
  if (Rows row = database.query("SELECT project FROM maps WHERE id = ?", map); row.next())
    now = row.integer<MapId>(0);
  return read_library(database, now, now == project ? followed : project_is_new);
}

void write_library_commit(Database& database, MapId map, const LibraryCommit& commit) {
  const bool is_still_in_project =
      database
          .query("UPDATE maps SET followed = ? WHERE id = ? AND project = ? RETURNING id", commit.followed,
                 map, commit.project)
          .next();
  if (!is_still_in_project || commit.published.empty()) return;
  // On PostgreSQL this row's lock makes the servers commit in the order of their sequence numbers.
  database.run("UPDATE projects SET sequence = sequence + 1 WHERE map = ?", commit.project);
  for (const stored::LibraryEntry& entry : commit.published) {
    database.run(
        "INSERT INTO library_entries (project, link, sequence, record) SELECT map, ?, sequence, ? FROM "
        "projects WHERE map = ? "
        "ON CONFLICT (project, link) DO UPDATE SET sequence = excluded.sequence, record = excluded.record",
        entry.entry().link(), Blob{entry.SerializeAsString()}, commit.project);
  }
  // Purging this map must not take away an image that the others have yet to follow.
  for (const ImageId& image : commit.images) record_use(database, image, commit.project);
}

void add_project(Database& database, MapId library) {
  database.run("INSERT INTO projects (map, sequence) VALUES (?, 0)", library);
}

void remove_project(Database& database, MapId library) {
  database.run("DELETE FROM projects WHERE map = ?", library);
}

void set_project(Database& database, MapId map, MapId project) {
  database.run("UPDATE maps SET project = ?, followed = ? WHERE id = ? AND project <> ?", project,
               project_is_new, map, project);
}

std::vector<MapId> maps_behind_library(Database& database) {
  return all_ids<MapId>(database.query(
      "SELECT id FROM projects JOIN maps ON project = map AND followed < sequence WHERE deleted_ms IS NULL "
      "UNION SELECT id FROM maps WHERE project = 0 AND followed < 0 AND deleted_ms IS NULL ORDER BY 1"));
}

}  // namespace cotile
