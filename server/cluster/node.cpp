#include "server/cluster/node.hpp"

#include <algorithm>
#include <exception>
#include <set>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/access/disconnect_reasons.hpp"
#include "server/store/outages.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/notices.hpp"
#include "server/store/postgres/sockets.hpp"

namespace cotile {
namespace {

using namespace std::chrono_literals;

// This also bounds how late a notice arrives, and how long an expired lease stays.
constexpr auto heartbeat_interval = 500ms;
constexpr auto handover_interval = 10ms;

// Runs on its own thread, since one attempt may take longer than a lease.
void keep_reconnecting(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    postgres::reconnect_all();
    sleep_unless_stopped(stop, heartbeat_interval);
  }
}

}  // namespace

Node::Node(const Postgres& database, Options options)
    : options_(std::move(options)),
      claims_(database, Database::Access::write),
      heartbeat_(database, Database::Access::write),
      last_notice_(last_notice(heartbeat_)) {
  take_new_lease();
  watchdog_ = std::jthread([this](const std::stop_token& stop) { watch_for_hangs(stop); });
  reconnector_ = std::jthread(keep_reconnecting);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

std::shared_ptr<const Lease> Node::lease() const {
  const std::scoped_lock lock(mutex_);
  if (lease_->has_lapsed(Clock::now())) throw DatabaseUnavailable("the lease has lapsed");
  return lease_;
}

bool Node::reaches_database() const {
  const std::scoped_lock lock(mutex_);
  return !failing_ && !lease_->has_lapsed(Clock::now()) && !postgres::lacks_connections();
}

Placement Node::place(Database& reader, MapId map) {
  const std::shared_ptr<const Lease> held = lease();
  const NodeId self = held->node().id;
  if (auto owner = find_owner(reader, map); owner && owner->id != self)
    return {.elsewhere = std::move(owner)};

  const std::scoped_lock claiming(claiming_);
  if (const auto found = ownerships_.find(map); found != ownerships_.end() && found->second->lease == held) {
    return {.ownership = found->second};
  }
  if (const std::scoped_lock lock(mutex_); leaving_) throw Refused(server_stopping());
  std::optional<NodeEntry> owner;
  while (!owner) {  // Retried, since another node may win the claim and release the map at once.
    if (!claim_map(claims_, map, self)) throw DatabaseUnavailable("the lease has ended");
    owner = find_owner(claims_, map);
  }
  if (owner->id != self) return {.elsewhere = std::move(owner)};
  return {.ownership = ownerships_[map] = std::make_shared<const MapOwnership>(MapOwnership{held})};
}

// Neither sign is enough alone. A healthy node loses its connections when the database or a pooler restarts,
// and cannot be reached if it advertises the wrong address. If both mislead, the fence still stops its
// writes.
void Node::report_unreachable(Database& reader, const NodeEntry& other) {
  if (!is_disconnected(reader, other.id)) return;
  const std::scoped_lock claiming(claiming_);
  if (!end_lease(claims_, other.id)) return;
  spdlog::warn(
      "The node at {} does not answer, and has left the database. Its maps are free for other nodes.",
      other.address);
}

void Node::watch(const std::shared_ptr<const Watch>& watch) {
  const std::scoped_lock lock(mutex_);
  watches_.push_back(watch);
}

void Node::start_leaving() {
  const std::scoped_lock lock(mutex_);
  leaving_ = true;
  leaving_began_.notify_one();
}

void Node::leave() {
  thread_.request_stop();
  thread_.join();
  lease_->give_up();
  try {
    end_lease(heartbeat_, lease_->node().id);
  } catch (const std::exception&) {
    spdlog::warn("The lease could not be ended. Other nodes take this one's maps when it expires.");
  }
}

void Node::run(const std::stop_token& stop) {
  Clock::time_point next_beat = Clock::now() + heartbeat_interval;
  for (;;) {
    std::unique_lock lock(mutex_);
    const bool leaving = leaving_;
    const Clock::time_point next_wakeup = leaving ? Clock::now() + handover_interval : next_beat;
    leaving_began_.wait_until(lock, stop, next_wakeup, [&] { return leaving_ != leaving; });
    lock.unlock();
    if (stop.stop_requested()) return;
    ++rounds_;
    try {
      if (Clock::now() >= next_beat) {
        next_beat = Clock::now() + heartbeat_interval;
        beat();
      }
      release_unheld_maps();
    } catch (const DatabaseUnavailable& outage) {
      note_outcome(outage.cause());
    } catch (const std::exception& error) {
      note_outcome(error.what());
    }
  }
}

// If one round of run() takes a whole lease, the database has hung. Disconnecting lets new connections find a
// primary that answers.
void Node::watch_for_hangs(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::uint64_t before = rounds_;
    if (sleep_unless_stopped(stop, options_.lease_length) && rounds_ == before) postgres::disconnect_all();
  }
}

void Node::beat() {
  keep_lease();
  end_expired_leases(heartbeat_);
  for (const Notice notice : read_notices(heartbeat_, last_notice_)) options_.on_notice(notice);
  tell_watchers();
  note_outcome(std::nullopt);
}

void Node::keep_lease() {
  const Clock::time_point asked = Clock::now();
  if (!lease_->has_lapsed(asked) && renew_lease(heartbeat_, lease_->node().id, options_.lease_length)) {
    lease_->renew(Clock::now(), asked + options_.lease_length);
    return;
  }
  lease_->give_up();
  last_notice_ = std::min(last_notice_, last_notice(heartbeat_));  // The database may have been restored.
  take_new_lease();
  spdlog::warn("This node's lease had lapsed, and its maps were given up. It has a new one.");
}

void Node::take_new_lease() {
  const Clock::time_point end = Clock::now() + options_.lease_length;
  auto taken = std::make_shared<Lease>(take_lease(heartbeat_, options_.address, options_.lease_length), end);
  const std::scoped_lock lock(mutex_);
  lease_ = std::move(taken);
}

// The watches are copied before the query, since a later one may be for a node that the result does not list
// yet.
void Node::tell_watchers() {
  std::unique_lock lock(mutex_);
  std::erase_if(watches_, [](const auto& watch) { return watch.expired(); });
  const auto watches = watches_;
  lock.unlock();
  if (watches.empty()) return;

  const std::set<NodeId> live = nodes_with_leases(heartbeat_);
  for (const auto& weak : watches) {
    if (const auto watch = weak.lock(); watch && !live.contains(watch->node)) watch->tell();
  }
}

// If the release fails, the map stays this node's until it has been opened and closed once more.
void Node::release_unheld_maps() {
  const std::unique_lock claiming(claiming_, std::try_to_lock);  // A heartbeat must not wait for a claim.
  if (!claiming) return;
  std::vector<MapId> unheld;
  for (const auto& [map, ownership] : ownerships_) {
    if (ownership.use_count() == 1) unheld.push_back(map);
  }
  if (unheld.empty()) return;
  for (const MapId map : unheld) ownerships_.erase(map);

  Transaction transaction(heartbeat_);
  for (const MapId map : unheld) release_map(heartbeat_, map, lease_->node().id);
  transaction.commit();
}

void Node::note_outcome(const std::optional<std::string>& failure) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(failing_, failure.has_value()) == failure.has_value()) return;
  if (failure) {
    spdlog::error("PostgreSQL is away, and edits wait: {}", *failure);
  } else {
    spdlog::info("PostgreSQL is back");
  }
}

}  // namespace cotile
