#include "server/store/maps/gestures.hpp"

#include <algorithm>

#include "server/store/maps/map_store.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

std::optional<v1::Gesture> first_not_in(const std::set<GestureId>& skipped, Rows& rows) {
  std::optional<v1::Gesture> gesture = next_record<v1::Gesture>(rows);
  while (gesture && skipped.contains(gesture->id())) gesture = next_record<v1::Gesture>(rows);
  return gesture;
}

}  // namespace

// The SQL has states as literal numbers, since a partial index is used only by a query that repeats its
// condition.
static_assert(v1::Gesture::LIVE == 0 && v1::Gesture::UNDONE == 1);

std::optional<v1::Gesture> find_gesture(Database& database, MapId map, GestureId id) {
  if (id <= folded_through(database, map)) return std::nullopt;
  Rows rows = database.query("SELECT record FROM gestures WHERE map = ? AND id = ?", map, id);
  return next_record<v1::Gesture>(rows);
}

std::vector<std::string> read_reach(Database& database, MapId map, GestureId gesture) {
  std::vector<std::string> entities;
  Rows rows = database.query("SELECT record FROM reaches WHERE map = ? AND gesture = ?", map, gesture);
  while (const auto reach = next_record<stored::Checkpoint::Reach>(rows)) {
    entities.insert(entities.end(), reach->subjects().begin(), reach->subjects().end());
  }
  std::sort(entities.begin(), entities.end());
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
  return entities;
}

std::optional<v1::Gesture> gesture_to_undo(Database& database, MapId map, MemberId member,
                                           const std::set<GestureId>& skipped) {
  Rows rows = database.query(
      "SELECT record FROM gestures WHERE map = ? AND author = ? AND state = 0 AND id > ? "
      "ORDER BY id DESC LIMIT ?",
      map, member, folded_through(database, map), std::ssize(skipped) + 1);
  return first_not_in(skipped, rows);
}

std::optional<v1::Gesture> gesture_to_redo(Database& database, MapId map, MemberId member,
                                           const std::set<GestureId>& skipped) {
  Rows rows = database.query(
      "SELECT record FROM gestures WHERE map = ? AND author = ? AND state = 1 AND state_revision > "
      "(SELECT max(id) FROM gestures WHERE map = ? AND author = ?) AND id > ? "
      "ORDER BY state_revision DESC LIMIT ?",
      map, member, map, member, folded_through(database, map), std::ssize(skipped) + 1);
  return first_not_in(skipped, rows);
}

// The `+` keeps SQLite from walking all gestures by their ids, in place of using the index of reverts.
std::vector<v1::Gesture> newest_revert(Database& database, MapId map, MemberId member, bool undone) {
  const GestureId folded = folded_through(database, map);
  const int flag = undone ? 1 : 0;
  auto gestures = all_records<v1::Gesture>(database.query(
      "SELECT record FROM gestures WHERE map = ? AND reverter = ? AND reverter <> 0 AND revert_undone = ? "
      "AND +id > ? AND state_revision = (SELECT max(state_revision) FROM gestures "
      "WHERE map = ? AND reverter = ? AND reverter <> 0 AND revert_undone = ? AND +id > ?)",
      map, member, flag, folded, map, member, flag, folded));
  std::ranges::sort(gestures, {}, &v1::Gesture::id);
  return gestures;
}

void for_each_gesture(Database& database, MapId map, const std::function<void(const v1::Gesture&)>& visit,
                      GestureId first, GestureId last) {
  Rows rows = database.query("SELECT record FROM gestures WHERE map = ? AND id BETWEEN ? AND ? ORDER BY id",
                             map, first, last);
  while (const auto gesture = next_record<v1::Gesture>(rows)) visit(*gesture);
}

std::vector<v1::Gesture> gestures_since(Database& database, MapId map, MemberId author, UnixMs since) {
  return all_records<v1::Gesture>(database.query(
      "SELECT record FROM gestures WHERE map = ? AND author = ? AND ended_ms >= ? AND id > ? ORDER BY id",
      map, author, since, folded_through(database, map)));
}

std::vector<v1::Gesture> gestures_of_run(Database& database, MapId map, std::string_view run) {
  return all_records<v1::Gesture>(database.query(
      "SELECT record FROM gestures WHERE map = ? AND run = ? AND run <> '' AND id > ? ORDER BY id", map, run,
      folded_through(database, map)));
}

bool GestureFilter::admits(const v1::Gesture& gesture) const {
  return gesture.id() < before && author.value_or(gesture.author()) == gesture.author() &&
         (!only_runs || !gesture.run().empty());
}

std::vector<v1::Gesture> newest_gestures(Database& database, MapId map, const GestureFilter& filter,
                                         std::size_t count_max) {
  const auto newest = [&](std::string_view condition, const auto&... args) {
    const std::string sql = fmt::format(
        "SELECT record FROM gestures WHERE map = ? AND id > ? AND id < ? {} {} ORDER BY id DESC LIMIT ?",
        filter.only_runs ? "AND run <> ''" : "", condition);
    return all_records<v1::Gesture>(
        database.query(sql, map, folded_through(database, map), filter.before, args..., count_max));
  };
  return filter.author ? newest("AND author = ?", *filter.author) : newest("");
}

}  // namespace cotile
