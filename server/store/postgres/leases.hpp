#pragma once

// Who owns which map. A server has one lease for all its maps, timed by the database's clock alone.

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/store/records.hpp"

namespace cotile {

struct Postgres;

// Identifies a server for the length of one lease. With its next lease it gets a new id, and owns no map.
enum class NodeId : std::int64_t {};

struct NodeEntry {
  NodeId id{};
  std::string address;  // HOST:PORT, where the others reach it.
  std::string key;      // Only readers of the database know it, so it proves that a caller is a node.
};

// Ends any earlier lease of this process.
NodeEntry take_lease(Database& database, std::string_view address, std::chrono::milliseconds length);

// False if it has ended.
[[nodiscard]] bool renew_lease(Database& database, NodeId node, std::chrono::milliseconds length);

// These release the nodes' maps. The first also ends their connections, since a frozen node may hold locks.
void end_expired_leases(Database& database);
bool end_lease(Database& database, NodeId node);  // False if it had ended already.

// Whether the node has a lease, but no connection to the database. Ask outside a transaction.
[[nodiscard]] bool is_disconnected(Database& database, NodeId node);

std::set<NodeId> nodes_with_leases(Database& database);

std::optional<NodeEntry> find_owner(Database& database, MapId map);

// Does nothing if the map has an owner. False if the node's lease has ended.
[[nodiscard]] bool claim_map(Database& database, MapId map, NodeId node);
void release_map(Database& database, MapId map, NodeId node);

// This machine's address as the database sees it, which the other nodes can probably reach too.
std::string host_seen_by(const Postgres& database);

}  // namespace cotile
