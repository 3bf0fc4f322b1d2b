#include "server/store/maps/versions.hpp"

#include <algorithm>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/maps/staging.hpp"
#include "server/store/members/members.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

// So that even versions which share everything are limited by a quota.
constexpr std::int64_t version_overhead_bytes = 1'024;

void check_can_add(Database& database, const NewVersion& version) {
  if (!has_contents(database, version.map))
    throw Refused(v1::Refusal::NOT_FOUND, "The map was deleted while its version was being saved.");
  if (database.query("SELECT 1 FROM versions WHERE map = ? AND name = ?", version.map, version.name).next()) {
    throw Refused(v1::Refusal::ALREADY_EXISTS, "The map already has a version named {}. Choose another name.",
                  quote(version.name));
  }
}

}  // namespace

v1::Version to_message(const VersionEntry& entry) {
  v1::Version version;
  version.set_name(entry.name);
  version.set_revision(entry.revision);
  version.set_author_name(entry.author_name);
  version.set_created_ms(entry.created_ms);
  return version;
}

VersionEntry create_version(const WriteToStore& write, NewVersion version, const StoreChange& check) {
  Staging staging(write, Garbage::Kind::map);
  Commit& contents = version.contents;
  EntityRecords& states = *std::get<stored::Checkpoint>(contents.content).mutable_states();
  write_snapshot(staging.write(), staging.map(), std::exchange(states, {}), version.payer);
  contents.map = staging.map();
  staging.finish([&](Database& writer) {
    check_can_add(writer, version);
    writer.run("INSERT INTO versions (map, name, author_name, contents) VALUES (?, ?, ?, ?)", version.map,
               version.name, version.author_name, create_unlisted_map(writer, contents));
    charge_for_map(writer, contents.map, version.payer, version_overhead_bytes);
    if (check) check(writer);
  });
  return {contents.map, version.name, contents.revision, version.author_name, contents.modified_ms};
}

VersionEntry version_named(Database& database, MapId map, std::string_view name,
                           std::optional<Revision> revision) {
  const std::vector<VersionEntry> versions = list_versions(database, map);
  const auto found = std::ranges::find(versions, name, &VersionEntry::name);
  if (found == versions.end()) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "The map has no version named {}. `cotile version list` shows those it has.", quote(name))
        .or_plainly(fmt::format("The version {} is not here. Someone may have deleted it.", quote(name)));
  }
  if (revision && found->revision != *revision) {
    throw Refused(v1::Refusal::CHANGED, "Another version has taken the name {}. Look at the list again.",
                  quote(name));
  }
  return *found;
}

MapId contents_of(Database& database, MapId map, std::string_view version) {
  return version.empty() ? map : version_named(database, map, version).contents;
}

VersionEntry delete_version(Database& database, MapId map, std::string_view name) {
  Transaction transaction(database);
  lock_map(database, map);
  VersionEntry version = version_named(database, map, name);
  for (const auto& record :
       all_records<stored::LongEdit>(database.query("SELECT record FROM long_edits WHERE map = ?", map))) {
    if (MapId{record.restore().version()} != version.contents) continue;
    throw Refused(v1::Refusal::IN_USE, "The version {} is being restored. Delete it when that is done.",
                  quote(name));
  }
  database.run("DELETE FROM versions WHERE map = ? AND name = ?", map, name);
  discard_map(database, version.contents);
  transaction.commit();
  return version;
}

std::vector<VersionEntry> list_versions(Database& database, MapId map) {
  std::vector<VersionEntry> versions;
  Rows rows = database.query(
      "SELECT contents, versions.name, revision, author_name, modified_ms "
      "FROM versions JOIN maps ON maps.id = contents WHERE map = ? ORDER BY contents DESC",
      map);
  while (rows.next()) {
    versions.push_back({.contents = rows.integer<MapId>(0),
                        .name = std::string(rows.bytes(1)),
                        .revision = rows.integer<Revision>(2),
                        .author_name = std::string(rows.bytes(3)),
                        .created_ms = rows.integer(4)});
  }
  return versions;
}

}  // namespace cotile
