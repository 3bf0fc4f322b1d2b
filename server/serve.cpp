#include "serve.hpp"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/host/backup_schedule.hpp"
#include "cotile/host/host.hpp"
#include "cotile/net/listener.hpp"
#include "cotile/store/data_folder.hpp"
#include "cotile/store/postgres/migration.hpp"

namespace cotile {
namespace {

// Docker kills after 10 s, and an import or an export may take longer. The store survives an exit at any
// point.
void exit_soon_regardless(int status) {
  std::thread([status] {
    std::this_thread::sleep_for(std::chrono::seconds(9));
    spdlog::warn("Work that is still under way is cut off. All acknowledged edits are on disk.");
    std::_Exit(status);
  }).detach();
}

// The usual soft limit of 1,024 would be the limit on clients.
void raise_open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

AdminSetup prepare_store(Writer& writer, const std::string& admin_token) {
  AdminSetup setup;
  writer.write([&](Database& database) {
    setup = set_up_admin(database, admin_token);
    if (setup.first_start) api::create_demo_map(database, now_ms());
  });
  return setup;
}

void print_admin_link(const net::Address& address, const std::string& token) {
  fmt::print(
      "This is the admin's link. Keep it, for it is shown only once:\n\n"
      "  http://{0}/#token={1}\n\n"
      "For the cotile command:\n\n"
      "  export COTILE_SERVER=http://{0}\n"
      "  export COTILE_TOKEN={1}\n\n",
      net::to_string(net::reachable(address)), token);
  std::fflush(stdout);
}

void become_node(Host& host, const ServerOptions& options, net::Address listening) {
  if (net::is_every_interface(listening)) {
    Database database(options.database.value(), Database::Access::read);
    listening.host = host_seen_by(database);
  }
  const std::string address = options.advertise.empty() ? net::to_string(listening) : options.advertise;
  host.become_node(address, std::chrono::seconds(options.lease_seconds));
  spdlog::info("Other nodes reach this one at {}", address);
}

// The port comes first: a start that fails must not use up the only showing of the admin's token.
void open_to_clients(Host& host, net::Listener& listener, const ServerOptions& options) {
  if (options.database) become_node(host, options, listener.address());
  host.start_chores();
  const AdminSetup setup = prepare_store(host.writer(), options.admin_token);
  spdlog::info("cotile-server {} is listening on http://{}, with its data in {}", COTILE_VERSION,
               net::to_string(listener.address()), options.database ? "PostgreSQL" : options.data.string());
  if (setup.stays_revoked) {
    spdlog::warn("COTILE_ADMIN_TOKEN has been revoked, and stays so. Set a new one to reinstate \"admin\".");
  }
  if (!options.admin_token.empty() && options.admin_token.size() < unguessable_token_length) {
    spdlog::warn("COTILE_ADMIN_TOKEN is short enough to guess. `openssl rand -hex 24` makes a good one.");
  }
  if (setup.made_token) print_admin_link(listener.address(), *setup.made_token);
  listener.start();
}

}  // namespace

void serve(const ServerOptions& options, const sigset_t& stop_signals) {
  raise_open_file_limit();
  std::optional<DataFolder> folder;
  if (options.database) migrate_database(*options.database);
  const StoreAddress store =
      options.database ? StoreAddress(*options.database) : folder.emplace(options.data).database_file();

  std::atomic<bool> sync_failed = false;
  Host host({
      .store = store,
      .threads = options.threads,
      .idle_time = std::chrono::seconds(options.idle_seconds),
      .history_limit =
          options.history_days > 0 ? std::optional(std::chrono::days(options.history_days)) : std::nullopt,
      .on_sync_failure =
          [&sync_failed] {
            sync_failed = true;
            kill(getpid(), SIGTERM);
          },
      .limits = options.limits,
  });
  if (folder) folder->mark_used();
  net::Listener listener(net::parse_address(options.listen), host, {.origins = options.origins});
  open_to_clients(host, listener, options);
  std::optional<BackupSchedule> backups;
  if (!options.backup_folder.empty()) {
    backups.emplace(store, BackupPlan{options.backup_folder, std::chrono::hours(options.backup_hours),
                                      options.backup_keep});
  }

  int received = 0;
  sigwait(&stop_signals, &received);
  spdlog::info("Stopping");
  exit_soon_regardless(sync_failed ? 1 : 0);
  listener.stop();
  host.wind_down();
  if (sync_failed) {
    throw std::runtime_error(
        "The disk failed to sync, so nothing more could be saved. Check the disk, and start the server "
        "again: it recovers every acknowledged edit.");
  }
}

}  // namespace cotile
