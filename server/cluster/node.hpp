#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/cluster/map_ownership.hpp"
#include "server/store/database.hpp"
#include "server/store/notice.hpp"

namespace cotile {

// Which node serves a map.
struct Placement {
  std::optional<NodeEntry> elsewhere;
  SharedOwnership ownership;  // Set if this node serves the map as part of a cluster.
};

// This server's membership of a cluster. PostgreSQL decides everything: this class only keeps a lease there,
// claims maps under it, and reads the other nodes' notices. Safe to use from any thread.
class Node {
 public:
  struct Options {
    std::string address;
    std::chrono::milliseconds lease_length{};
    std::function<void(Notice)> on_notice;  // Called on the node's own thread.
  };

  // Blocks until it has a lease. Throws std::runtime_error.
  Node(const Postgres& database, Options options);

  [[nodiscard]] std::chrono::milliseconds lease_length() const { return options_.lease_length; }
  // Throws DatabaseUnavailable if it has lapsed.
  [[nodiscard]] std::shared_ptr<const Lease> lease() const;
  // Whether the lease is valid and every connection of this process is up.
  [[nodiscard]] bool reaches_database() const;

  // Claims the map if it has no owner. Blocks, and throws Refused.
  Placement place(Database& reader, MapId map);

  // Call it when another node has not answered at its address. If that one has no connection to the database
  // either, it is dead, and this ends its lease. Blocks, and throws Refused.
  void report_unreachable(Database& reader, const NodeEntry& other);

  // `tell` is called on this node's thread once the watched node has lost its lease, unless the Watch has
  // been destroyed.
  struct Watch {
    NodeId node{};
    std::function<void()> tell;
  };
  void watch(const std::shared_ptr<const Watch>& watch);

  // Stops claiming maps, and releases each one as soon as it is no longer in use.
  void start_leaving();
  // Ends the lease.
  void leave();

 private:
  void run(const std::stop_token& stop);
  void watch_for_hangs(const std::stop_token& stop);
  void beat();
  void keep_lease();
  void take_new_lease();
  void tell_watchers();
  void release_unheld_maps();
  void note_outcome(const std::optional<std::string>& failure);

  Options options_;

  mutable std::mutex mutex_;
  std::condition_variable_any leaving_began_;
  std::shared_ptr<Lease> lease_;  // Only the node's thread replaces it.
  std::vector<std::weak_ptr<const Watch>> watches_;
  bool failing_ = false;
  bool leaving_ = false;

  // Held for the whole database call, or a release could undo a claim made after it.
  std::mutex claiming_;
  Database claims_;
  std::unordered_map<MapId, SharedOwnership> ownerships_;

  Database heartbeat_;  // A separate connection, so that no other work can delay renewing the lease.
  std::int64_t last_notice_ = 0;
  std::atomic<std::uint64_t> rounds_ = 0;
  std::jthread watchdog_;
  std::jthread reconnector_;
  std::jthread thread_;
};

}  // namespace cotile
