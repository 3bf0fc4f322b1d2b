#include "server/store/sharing/files.hpp"

#include <fmt/core.h>

#include "server/store/database.hpp"

namespace cotile {
namespace {

std::vector<stored::ProjectFile> files_in(Rows rows) {
  std::vector<stored::ProjectFile> files;
  while (rows.next()) {
    stored::ProjectFile& file = files.emplace_back(parse_record<stored::ProjectFile>(rows.bytes(5)));
    file.set_path(std::string(rows.bytes(0)));
    file.set_kind(rows.integer<stored::ProjectFile::Kind>(1));
    file.set_hash(std::string(rows.bytes(2)));
    file.set_map(rows.integer(3));
    file.set_revision(rows.integer(4));
  }
  return files;
}

}  // namespace

FolderCounters read_folder_counters(Database& database, MapId project) {
  Rows rows = database.query(
      "SELECT epoch, file_commits, sequence, file_sequence FROM projects JOIN maps ON id = map WHERE map = ?",
      project);
  if (!rows.next()) return {};
  // A restored backup gives all maps one epoch.
  return {fmt::format("{}-{}", rows.bytes(0), raw(project)), rows.integer(1), rows.integer(2),
          rows.integer(3)};
}

std::vector<stored::ProjectFile> list_files(Database& database, MapId project) {
  return files_in(database.query(
      "SELECT path, kind, hash, map, revision, refers FROM files WHERE project = ? AND (map = 0 OR map IN "
      "(SELECT id FROM maps WHERE project = ? AND deleted_ms IS NULL))",
      project, project));
}

std::optional<stored::ProjectFile> read_trashed_file(Database& database, MapId project,
                                                     std::string_view path) {
  std::vector<stored::ProjectFile> files = files_in(database.query(
      "SELECT path, kind, hash, map, revision, refers FROM files WHERE project = ? AND path = ? AND map IN "
      "(SELECT id FROM maps WHERE project = ? AND deleted_ms IS NOT NULL)",
      project, path, project));
  if (files.empty()) return std::nullopt;
  read_file_contents(database, project, files.front());
  return files.front();
}

void read_file_contents(Database& database, MapId project, stored::ProjectFile& file) {
  Rows rows =
      database.query("SELECT record, data FROM files WHERE project = ? AND path = ?", project, file.path());
  if (!rows.next()) throw DamagedRecord("folder, which has lost a file");
  *file.mutable_record() = parse_record<stored::FileRecord>(rows.bytes(0));
  file.set_data(std::string(rows.bytes(1)));
}

std::map<MapId, std::int64_t> settled_revisions(Database& database, MapId project) {
  std::map<MapId, std::int64_t> revisions;
  Rows rows = database.query(
      "SELECT id, revision FROM projects JOIN maps ON project = map AND followed = sequence WHERE map = ?",
      project);
  while (rows.next()) revisions[rows.integer<MapId>(0)] = rows.integer(1);
  return revisions;
}

bool begin_folder_commit(Database& database, MapId project, const FolderCounters& counters) {
  return database
      .query(
          "UPDATE projects SET file_commits = file_commits + 1, file_sequence = ? WHERE map = ? AND "
          "file_commits = ? RETURNING map",
          counters.shown_sequence, project, counters.commits)
      .next();
}

void write_project_file(Database& database, MapId project, const stored::ProjectFile& file, MemberId member) {
  stored::ProjectFile only_paths;
  *only_paths.mutable_references() = file.references();
  *only_paths.mutable_former_paths() = file.former_paths();
  const std::string record = file.record().SerializeAsString();
  database.run(
      "INSERT INTO files (project, path, kind, hash, map, revision, member, bytes, refers, record, data) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (project, path) DO UPDATE SET "
      "kind = excluded.kind, hash = excluded.hash, map = excluded.map, revision = excluded.revision, "
      "member = CASE excluded.member WHEN 0 THEN files.member ELSE excluded.member END, "
      "bytes = excluded.bytes, refers = excluded.refers, record = excluded.record, data = excluded.data",
      project, file.path(), file.kind(), file.hash(), file.map(), file.revision(), member,
      file.data().size() + record.size(), Blob{only_paths.SerializeAsString()}, Blob{record},
      Blob{file.data()});
}

void delete_project_file(Database& database, MapId project, std::string_view path) {
  database.run("DELETE FROM files WHERE project = ? AND path = ?", project, path);
}

}  // namespace cotile
