#include "server/store/maintenance/audit.hpp"

#include <set>

#include "server/store/maps/map_store.hpp"
#include "server/store/maps/snapshots.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

template <typename Message>
void parse_all(Database& database, std::string_view table, MapId map) {
  Rows rows = database.query(fmt::format("SELECT record FROM {} WHERE map = ?", table), map);
  while (next_record<Message>(rows)) {
  }
}

}  // namespace

StoredMap read_any_map(Database& database, MapId map) {
  return {.id = map, .states = read_states(database, map), .journal = read_journal(database, map)};
}

std::vector<std::string> list_entities(Database& database, MapId map) {
  std::set<std::string> keys;
  Rows rows = database.query(
      "SELECT subject FROM states WHERE map = ? UNION SELECT subject FROM logs WHERE map = ?", map, map);
  while (rows.next()) keys.emplace(rows.bytes(0));
  for_each_in_snapshot(database, snapshot_of(database, map), "", highest_key,
                       [&](std::string_view key, std::string_view /*state*/) { keys.emplace(key); });
  return {keys.begin(), keys.end()};
}

void check_history_records(Database& database, MapId map) {
  parse_all<v1::Gesture>(database, "gestures", map);
  parse_all<stored::Checkpoint::Reach>(database, "reaches", map);
  parse_all<stored::Ledger>(database, "ledgers", map);
  parse_all<v1::Ack>(database, "idempotency_keys", map);
  parse_all<stored::LongEdit>(database, "long_edits", map);
  parse_all<stored::LongEdit::Progress>(database, "long_edit_progress", map);
}

std::vector<ImageId> list_images(Database& database) {
  return all_strings(database.query("SELECT id FROM images ORDER BY id"));
}

}  // namespace cotile
