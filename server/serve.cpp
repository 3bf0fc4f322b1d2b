#include "server/serve.hpp"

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

#include "server/access/admin.hpp"
#include "server/access/authentication.hpp"
#include "server/api/new_maps.hpp"
#include "server/backup/backup_schedule.hpp"
#include "server/history/upgrade.hpp"
#include "server/net/http/listener.hpp"
#include "server/runtime/host.hpp"
#include "server/runtime/memory.hpp"
#include "server/store/postgres/migration.hpp"
#include "server/store/sqlite/data_folder.hpp"

namespace cotile {
namespace {

// Docker kills a container after 10 s, and an import or export may take longer. Exiting at any point is safe
// for the store.
void exit_soon_regardless(int status) {
  std::thread([status] {
    std::this_thread::sleep_for(std::chrono::seconds(9));
    spdlog::warn("Work that is still under way is cut off. All acknowledged edits are on disk.");
    std::_Exit(status);
  }).detach();
}

// The usual soft limit of 1,024 files would cap the number of clients.
void raise_open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::string sign_in_link(const net::Address& listening, const std::string& code) {
  return fmt::format("http://{}/#signin={}", net::to_string(net::reachable(listening)), code);
}

// Standard output often ends up in a log, so the link works only once.
void print_first_link(const std::string& link) {
  fmt::print(
      "Open this link to sign in as the admin. It works once, within a day:\n\n"
      "  {}\n\n"
      "For another, run the server's command again with --admin-link.\n\n",
      link);
  std::fflush(stdout);
}

void become_node(Host& host, const ServerOptions& options, net::Address listening) {
  if (net::is_every_interface(listening)) listening.host = host_seen_by(options.database.value());
  const std::string address = options.advertise.empty() ? net::to_string(listening) : options.advertise;
  host.become_node(address, std::chrono::seconds(options.lease_seconds));
  spdlog::info("Other nodes reach this one at {}", address);
}

// Called once the port is bound. The admin's first link is printed only once, so a failed start must not get
// this far.
void open_to_clients(Host& host, net::Listener& listener, const ServerOptions& options) {
  if (options.database) become_node(host, options, listener.address());
  host.writer().write(upgrade_stored_maps);  // Before any room opens.
  host.start_chores();
  AdminSetup setup;
  host.writer().write([&](Database& database) {
    setup = set_up_admin(database, options.admin_token, now_ms());
    if (setup.first_start) api::create_demo_map(database, now_ms());
  });
  spdlog::info("cotile-server {} is listening on http://{}, with its data in {}", COTILE_VERSION,
               net::to_string(listener.address()), options.database ? "PostgreSQL" : options.data.string());
  if (setup.stays_revoked) {
    spdlog::warn("COTILE_ADMIN_TOKEN has been revoked, and stays so. Set a new one to reinstate \"admin\".");
  }
  if (!options.admin_token.empty() && options.admin_token.size() < unguessable_token_length) {
    spdlog::warn("COTILE_ADMIN_TOKEN is short enough to guess. `openssl rand -hex 24` makes a good one.");
  }
  if (setup.ended_printed_token) {
    spdlog::warn("The admin's token from cotile 0.1 has ended, since it may have been printed into a log.");
  }
  if (!setup.link_code.empty()) print_first_link(sign_in_link(listener.address(), setup.link_code));
  listener.start();
}

}  // namespace

void print_admin_link(const ServerOptions& options) {
  const StoreAddress store =
      options.database ? StoreAddress(*options.database) : DataFolder::database_file_in(options.data);
  Database database(store, Database::Access::write_alongside);
  Transaction transaction(database);
  database.take_global_lock();
  const std::string code = create_admin_link(database, now_ms());
  transaction.commit();
  fmt::print("{}\n", sign_in_link(net::parse_address(options.listen), code));
}

void serve(const ServerOptions& options, const sigset_t& stop_signals) {
  raise_open_file_limit();
  limit_idle_memory();
  std::optional<DataFolder> folder;
  if (options.database) migrate_database(*options.database);
  const StoreAddress store =
      options.database ? StoreAddress(*options.database) : folder.emplace(options.data).database_file();

  std::atomic<bool> store_failed = false;
  Host host({
      .store = store,
      .threads = options.threads,
      .idle_time = std::chrono::seconds(options.idle_seconds),
      .history_limit =
          options.history_days > 0 ? std::optional(std::chrono::days(options.history_days)) : std::nullopt,
      .on_store_failure =
          [&store_failed] {
            store_failed = true;
            kill(getpid(), SIGTERM);
          },
      .limits = options.limits,
  });
  if (folder) folder->mark_moved(false);
  net::Listener listener(net::parse_address(options.listen), host,
                         {.origins = options.origins, .trusted_proxies = options.trusted_proxies});
  open_to_clients(host, listener, options);
  std::jthread backups;
  if (!options.backup_folder.empty()) {
    backups = schedule_backups(
        store, {options.backup_folder, std::chrono::hours(options.backup_hours), options.backup_keep},
        release_free_memory);
  }

  int received = 0;
  sigwait(&stop_signals, &received);
  spdlog::info("Stopping");
  exit_soon_regardless(store_failed ? 1 : 0);
  listener.stop();
  host.wind_down();
  if (store_failed) throw std::runtime_error("Nothing more could be saved. The error above says why.");
}

}  // namespace cotile
