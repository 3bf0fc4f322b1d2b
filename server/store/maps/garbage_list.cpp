#include "server/store/maps/garbage_list.hpp"

#include <string_view>

#include "server/store/database.hpp"

namespace cotile {

void add_garbage(Database& database, Garbage garbage, UnixMs due) {
  database.run("INSERT INTO garbage (kind, id, due_ms) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", garbage.kind,
               garbage.id, due);
}

bool reschedule_garbage(Database& database, Garbage garbage, UnixMs due) {
  constexpr std::string_view sql =
      "UPDATE garbage SET due_ms = ? WHERE kind = ? AND id = ? AND due_ms > 0 RETURNING id";
  return database.query(sql, due, garbage.kind, garbage.id).next();
}

bool reclaim_garbage(Database& database, Garbage garbage) {
  constexpr std::string_view sql =
      "DELETE FROM garbage WHERE kind = ? AND id = ? AND due_ms > 0 RETURNING id";
  return database.query(sql, garbage.kind, garbage.id).next();
}

void make_all_garbage_due(Database& database) {
  database.run("UPDATE garbage SET due_ms = 0 WHERE due_ms > 0");
}

}  // namespace cotile
