#include "server/store/maps/folding.hpp"

#include "server/store/maps/map_store.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {

void fold_through(Database& database, MapId map, GestureId through) {
  lock_map(database, map);
  // Skipped during a long edit, which may be in the middle of undoing these very gestures.
  database.run(
      "UPDATE maps SET folded = ? WHERE id = ? AND folded < ? AND id NOT IN (SELECT map FROM long_edits)",
      through, map, through);
}

std::optional<GestureId> first_gesture_since(Database& database, MapId map, UnixMs since) {
  Rows rows =
      database.query("SELECT id FROM gestures WHERE map = ? AND id > ? AND ended_ms >= ? ORDER BY id LIMIT 1",
                     map, folded_through(database, map), since);
  if (!rows.next()) return std::nullopt;
  return rows.integer<GestureId>(0);
}

Revision last_block_by(Database& database, MapId map, Revision revision) {
  Rows rows = database.query(
      "SELECT revision FROM logs WHERE map = ? AND revision <= ? ORDER BY revision DESC LIMIT 1", map,
      revision);
  return rows.next() ? rows.integer<Revision>(0) : 0;
}

std::vector<std::string> entities_to_fold(Database& database, MapId map, Revision revision,
                                          std::size_t count_max) {
  return all_strings(database.query(
      "SELECT DISTINCT subject FROM "
      "(SELECT subject FROM logs WHERE map = ? AND revision BETWEEN 1 AND ? LIMIT ?) AS oldest",
      map, revision, count_max));
}

void replace_blocks(Database& database, MapId map, Revision revision, const stored::SubjectBytes& base) {
  database.run("DELETE FROM logs WHERE map = ? AND subject = ? AND revision <= ?", map, Blob{base.subject()},
               revision);
  // The SELECT inserts nothing if the map has been purged meanwhile.
  database.run(
      "INSERT INTO logs (map, subject, sequence, revision, data) SELECT id, ?, 0, 0, ? FROM maps "
      "WHERE id = ? AND (? > 0 OR snapshot IS NOT NULL)",
      Blob{base.subject()}, Blob{base.data()}, map, base.data().size());
}

std::optional<GestureId> delete_folded_gestures(Database& database, MapId map, GestureId after,
                                                std::size_t count_max) {
  const GestureId folded = folded_through(database, map);
  const auto gestures = all_records<v1::Gesture>(
      database.query("SELECT record FROM gestures WHERE map = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?",
                     map, after, folded, count_max));
  for (const v1::Gesture& gesture : gestures) {
    database.run("DELETE FROM reaches WHERE map = ? AND gesture = ?", map, gesture.id());
    if (gesture.last_revision() > folded) continue;
    database.run("DELETE FROM gestures WHERE map = ? AND id = ?", map, gesture.id());
  }
  if (gestures.size() < count_max) return std::nullopt;
  return gestures.back().id();
}

}  // namespace cotile
