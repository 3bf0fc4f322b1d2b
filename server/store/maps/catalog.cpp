#include "server/store/maps/catalog.hpp"

#include <stdexcept>
#include <utility>

#include "common/edits/edits.hpp"
#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/projects.hpp"
#include "server/store/members/members.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

constexpr std::size_t epoch_bytes = 8;
constexpr int deleted_ms_column = 10;
constexpr int project_column = 11;

Rows select_maps(Database& database, std::string_view clauses, const auto&... args) {
  constexpr std::string_view select =
      "SELECT id, name, revision, modified_ms, x, y, width, height, tile_width, tile_height, deleted_ms, "
      "project FROM maps";
  return database.query(fmt::format("{} WHERE name IS NOT NULL AND {}", select, clauses), args...);
}

std::optional<MapEntry> next_entry(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  MapEntry entry{.id = rows.integer<MapId>(0),
                 .name = std::string(rows.bytes(1)),
                 .revision = rows.integer<Revision>(2),
                 .modified_ms = rows.integer(3),
                 .project = rows.integer<MapId>(project_column)};
  entry.shape.bounds.set_x(rows.integer<std::int32_t>(4));
  entry.shape.bounds.set_y(rows.integer<std::int32_t>(5));
  entry.shape.bounds.set_width(rows.integer<std::int32_t>(6));
  entry.shape.bounds.set_height(rows.integer<std::int32_t>(7));
  entry.shape.tile.set_width(rows.integer<std::int32_t>(8));
  entry.shape.tile.set_height(rows.integer<std::int32_t>(9));
  return entry;
}

MapEntry deleted_map(Database& database, MapId map) {
  lock_map(database, map);  // Another server may be restoring or purging it.
  Rows rows = select_maps(database, "deleted_ms IS NOT NULL AND id = ?", map);
  std::optional<MapEntry> entry = next_entry(rows);
  if (!entry) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "The trash holds no map with the id {}. /api/v1/trash lists those it holds.", raw(map))
        .or_plainly("That map has already been restored or purged.");
  }
  return *std::move(entry);
}

}  // namespace

std::string_view project_name_in(std::string_view name) {
  return name.substr(0, name.find('/') + 1);
}

MapId project_for(Database& database, std::string_view name) {
  const std::string_view project = project_name_in(name);
  return project.empty() ? MapId{} : map_named(database, project).id;
}

void require_free_name(Database& database, std::string_view name, MapId except) {
  const std::optional<MapEntry> holder = find_map(database, name);
  if (!holder || holder->id == except) return;
  throw Refused(v1::Refusal::ALREADY_EXISTS,
                "There is already a {0} named {1}. Choose another name, or rename or delete that {0} first.",
                holder->is_library() ? "project" : "map", quote(name));
}

MapEntry create_map(Database& database, std::string_view name, Commit first) {
  Transaction transaction(database);
  require_free_name(database, name);
  std::optional<LibraryCommit> library = std::exchange(first.library, std::nullopt);
  const MapId map = create_unlisted_map(database, std::move(first));
  database.run("UPDATE maps SET name = ? WHERE id = ?", name, map);
  if (name == project_name_in(name)) add_project(database, map);
  set_project(database, map, project_for(database, name));
  if (library && name == project_name_in(name)) library->project = map;
  if (library) write_library_commit(database, map, *library);
  MapEntry entry = map_named(database, name);
  transaction.commit();
  return entry;
}

MapId create_unlisted_map(Database& database, Commit first) {
  if (first.map == MapId{}) {
    Rows added = database.query("INSERT INTO maps (epoch) VALUES (?) RETURNING id", random_hex(epoch_bytes));
    if (!added.next()) throw std::logic_error("An insert without a name cannot conflict.");
    first.map = added.integer<MapId>(0);
  }
  first.fence = 0;
  if (!write_commit(database, first)) throw std::logic_error("A new map's fence must be 0.");
  return first.map;
}

std::optional<MapEntry> find_map(Database& database, std::string_view name) {
  Rows rows = select_maps(database, "deleted_ms IS NULL AND name = ?", name);
  return next_entry(rows);
}

std::optional<MapEntry> find_map(Database& database, MapId map) {
  Rows rows = select_maps(database, "deleted_ms IS NULL AND id = ?", map);
  return next_entry(rows);
}

Refused no_such_map(std::string_view name) {
  if (name.ends_with('/')) {
    return Refused(v1::Refusal::NOT_FOUND,
                   "There is no project named {}. `cotile project list` shows the projects there are.",
                   quote(name.substr(0, name.size() - 1)))
        .or_plainly(fmt::format("There is no project named {}.", quote(name.substr(0, name.size() - 1))));
  }
  return Refused(v1::Refusal::NOT_FOUND, "There is no map named {}. `cotile list` shows the maps there are.",
                 quote(name))
      .or_plainly(
          fmt::format("There is no map named {}. Someone may have renamed or deleted it.", quote(name)));
}

MapEntry map_named(Database& database, std::string_view name) {
  if (std::optional<MapEntry> entry = find_map(database, name)) return *std::move(entry);
  throw no_such_map(name);
}

std::vector<MapEntry> list_maps(Database& database) {
  return read_all(select_maps(database, "deleted_ms IS NULL ORDER BY name"), next_entry);
}

std::vector<MapEntry> list_project(Database& database, MapId project) {
  return read_all(select_maps(database, "deleted_ms IS NULL AND project = ? ORDER BY name", project),
                  next_entry);
}

std::vector<MapEntry> list_maps_and_trash(Database& database) {
  return read_all(select_maps(database, "TRUE ORDER BY id"), next_entry);
}

std::int64_t count_maps(Database& database) {
  Rows rows = database.query("SELECT count(*) FROM maps WHERE name IS NOT NULL AND deleted_ms IS NULL");
  return rows.next() ? rows.integer(0) : 0;
}

MapEntry rename_map(Database& database, MapId map, std::string_view name) {
  require_free_name(database, name, map);
  for (const MapEntry& inside : list_project(database, map)) {
    const std::string path = inside.name.substr(project_name_in(inside.name).size());
    database.run("UPDATE maps SET name = ? WHERE id = ?", std::string(name) + path, inside.id);
  }
  database.run("UPDATE maps SET name = ? WHERE id = ?", name, map);
  set_project(database, map, project_for(database, name));
  return map_named(database, name);
}

void renew_epochs(Database& database) {
  database.run("UPDATE maps SET epoch = ?", random_hex(epoch_bytes));
}

void delete_map(Database& database, MapId map, UnixMs now) {
  if (const std::vector<MapEntry> inside = list_project(database, map); inside.size() > 1) {
    throw Refused(v1::Refusal::IN_USE, "The project still has maps, such as {}. Delete or move them first.",
                  quote(inside.back().name));
  }
  database.run("UPDATE maps SET deleted_ms = ?, fence = fence + 1 WHERE id = ? AND deleted_ms IS NULL", now,
               map);
}

std::vector<TrashEntry> list_trash(Database& database) {
  std::vector<TrashEntry> entries;
  Rows rows = select_maps(database, "deleted_ms IS NOT NULL ORDER BY deleted_ms DESC, id DESC");
  while (std::optional<MapEntry> entry = next_entry(rows)) {
    entries.push_back({*std::move(entry), rows.integer(deleted_ms_column)});
  }
  return entries;
}

MapEntry restore_map(Database& database, MapId map, std::string_view name) {
  MapEntry entry = deleted_map(database, map);
  if (!name.empty() && name.ends_with('/') != entry.is_library())
    throw Refused(v1::Refusal::INVALID,
                  "Only a project's name ends with a slash, and it must. Choose another than {}.",
                  quote(name));
  if (!name.empty()) entry.name = name;
  require_free_name(database, entry.name);
  database.run("UPDATE maps SET name = ?, deleted_ms = NULL WHERE id = ?", entry.name, map);
  set_project(database, map, project_for(database, entry.name));
  return entry;
}

MapEntry purge_map(Database& database, MapId map) {
  MapEntry entry = deleted_map(database, map);
  discard_map(database, map);
  database.run("DELETE FROM files WHERE map = ?", map);
  database.run("DELETE FROM forks WHERE fork = ? OR origin = ?", map, map);
  remove_project(database, map);
  end_access_to(database, map);
  database.run("UPDATE invitations SET withdrawn = 1 WHERE only_map = ?", map);
  return entry;
}

}  // namespace cotile
