#include "server/store/postgres/connection.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "server/store/postgres/link.hpp"

namespace cotile::postgres {

struct ConnectionState {
  ConnectionState(Postgres address, Database::Access use) : database(std::move(address)), access(use) {}

  // The caller holds `connecting`.
  void connect() {
    try {
      link.emplace(database, access);
      failed = false;
    } catch (const std::exception&) {
      failed = true;
      throw;
    }
  }

  Postgres database;
  Database::Access access;
  std::mutex connecting;
  std::optional<Link> link;
  // While it is set there is no link, so reconnect_all() never replaces one that is in use.
  std::atomic<bool> failed = false;
};

namespace {

std::mutex states_mutex;
std::vector<std::weak_ptr<ConnectionState>> all_states;

std::vector<std::shared_ptr<ConnectionState>> failed_connections() {
  const std::scoped_lock lock(states_mutex);
  std::vector<std::shared_ptr<ConnectionState>> failed;
  for (const auto& weak : all_states) {
    if (auto state = weak.lock(); state && state->failed) failed.push_back(std::move(state));
  }
  return failed;
}

}  // namespace

Connection::Connection(Postgres database, Database::Access access)
    : state_(std::make_shared<ConnectionState>(std::move(database), access)) {
  live_link();
  const std::scoped_lock lock(states_mutex);
  std::erase_if(all_states, [](const auto& state) { return state.expired(); });
  all_states.push_back(state_);
}

Link& Connection::live_link() {
  const std::scoped_lock lock(state_->connecting);
  if (!state_->link || state_->link->is_dead()) state_->connect();
  return state_->link.value();
}

Link& Connection::same_link() {
  return state_->link.value();
}

void Connection::hang_up() {
  state_->link.reset();
}

bool lacks_connections() {
  return !failed_connections().empty();
}

void reconnect_all() {
  try {
    for (const auto& state : failed_connections()) {
      const std::scoped_lock lock(state->connecting);
      if (state->failed) state->connect();
    }
  } catch (const std::exception& error) {
    spdlog::debug("A connection to PostgreSQL is still missing: {}", error.what());
  }
}

}  // namespace cotile::postgres
