#include "server/store/postgres/leases.hpp"

#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/postgres/link.hpp"

namespace cotile {
namespace {

constexpr std::size_t node_key_bytes = 32;

std::optional<NodeEntry> next_node(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  return NodeEntry{rows.integer<NodeId>(0), std::string(rows.bytes(1)), std::string(rows.bytes(2))};
}

}  // namespace

NodeEntry take_lease(Database& database, std::string_view address, std::chrono::milliseconds length) {
  database.run("UPDATE nodes SET expires = '-infinity' WHERE process = current_setting('application_name')");
  end_expired_leases(database);
  Rows added = database.query(
      "INSERT INTO nodes (process, address, key, expires) "
      "VALUES (current_setting('application_name'), ?, ?, clock_timestamp() + ? * interval '1 ms') "
      "RETURNING id, address, key",
      address, random_hex(node_key_bytes), length.count());
  return next_node(added).value();
}

bool renew_lease(Database& database, NodeId node, std::chrono::milliseconds length) {
  return database
      .query("UPDATE nodes SET expires = clock_timestamp() + ? * interval '1 ms' WHERE id = ? RETURNING id",
             length.count(), node)
      .next();
}

// The connections go first, or deleting the lease might itself wait for one of their locks.
void end_expired_leases(Database& database) {
  Rows expired = database.query("SELECT id FROM nodes WHERE expires < clock_timestamp()");
  while (expired.next()) {
    const auto node = expired.integer<NodeId>(0);
    database.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN nodes ON process = application_name "
        "WHERE id = ? AND usename = current_user AND pid <> pg_backend_pid()",
        node);
    database.run("DELETE FROM nodes WHERE id = ? AND expires < clock_timestamp()", node);
  }
}

bool end_lease(Database& database, NodeId node) {
  return database.query("DELETE FROM nodes WHERE id = ? RETURNING id", node).next();
}

// A pooler may keep a dead node's sessions, but it resets their application_name.
bool is_disconnected(Database& database, NodeId node) {
  return database
      .query(
          "SELECT FROM nodes WHERE id = ? "
          "AND NOT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = process)",
          node)
      .next();
}

std::set<NodeId> nodes_with_leases(Database& database) {
  std::set<NodeId> nodes;
  for (Rows rows = database.query("SELECT id FROM nodes"); rows.next();)
    nodes.insert(rows.integer<NodeId>(0));
  return nodes;
}

std::optional<NodeEntry> find_owner(Database& database, MapId map) {
  Rows rows =
      database.query("SELECT id, address, key FROM owners JOIN nodes ON id = node WHERE map = ?", map);
  return next_node(rows);
}

bool claim_map(Database& database, MapId map, NodeId node) {
  Rows claimant = database.query(
      "WITH claimant AS (SELECT id FROM nodes WHERE id = ? FOR KEY SHARE), "
      "claim AS (INSERT INTO owners (map, node) SELECT ?, id FROM claimant ON CONFLICT DO NOTHING) "
      "SELECT id FROM claimant",
      node, map);
  return claimant.next();
}

void release_map(Database& database, MapId map, NodeId node) {
  database.run("DELETE FROM owners WHERE map = ? AND node = ?", map, node);
}

std::string host_seen_by(const Postgres& database) {
  const std::string host = postgres::Link(database, Database::Access::read).own_host();
  return host.empty() ? "127.0.0.1" : host;
}

}  // namespace cotile
