#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <stdexcept>
#include <thread>
#include <variant>

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/history/verify.hpp"
#include "cotile/host/backups.hpp"
#include "cotile/host/host.hpp"
#include "cotile/net/health.hpp"
#include "cotile/net/listener.hpp"
#include "cotile/store/data_folder.hpp"
#include "logging.hpp"
#include "options.hpp"

namespace cotile {
namespace {

constexpr std::size_t unguessable_token_length = 16;

// Before any thread starts, so that all inherit it. A signal then waits for sigwait(), however early it
// comes.
sigset_t hold_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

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

void serve_until_signal(Host& host, const ServerOptions& options, const sigset_t& stop_signals) {
  // The port comes first: a start that fails must not use up the only showing of the admin's token.
  net::Listener listener(net::parse_address(options.listen), host, {.origins = options.origins});
  const AdminSetup setup = prepare_store(host.writer(), options.admin_token);
  spdlog::info("cotile-server {} is listening on http://{}, with its data in {}", COTILE_VERSION,
               net::to_string(listener.address()), options.data.string());
  if (setup.stays_revoked) {
    spdlog::warn("COTILE_ADMIN_TOKEN has been revoked, and stays so. Set a new one to reinstate \"admin\".");
  }
  if (!options.admin_token.empty() && options.admin_token.size() < unguessable_token_length) {
    spdlog::warn("COTILE_ADMIN_TOKEN is short enough to guess. `openssl rand -hex 24` makes a good one.");
  }
  if (setup.made_token) print_admin_link(listener.address(), *setup.made_token);
  listener.start();
  std::optional<BackupSchedule> backups;
  if (!options.backup_folder.empty()) {
    backups.emplace(
        DataFolder::database_file_in(options.data),
        BackupPlan{options.backup_folder, std::chrono::hours(options.backup_hours), options.backup_keep});
  }

  int received = 0;
  sigwait(&stop_signals, &received);
}

void serve(const ServerOptions& options, const sigset_t& stop_signals) {
  raise_open_file_limit();
  const DataFolder folder(options.data);
  std::atomic<bool> sync_failed = false;
  Host host({
      .database_file = folder.database_file(),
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
  folder.mark_used();
  serve_until_signal(host, options, stop_signals);
  spdlog::info("Stopping");
  exit_soon_regardless(sync_failed ? 1 : 0);
  host.wind_down();
  if (sync_failed) {
    throw std::runtime_error(
        "The disk failed to sync, so nothing more could be saved. Check the disk, and start the server "
        "again: it recovers every acknowledged edit.");
  }
}

int verify(const std::filesystem::path& path) {
  const std::filesystem::path file = is_directory(path) ? DataFolder::database_file_in(path) : path;
  const std::vector<std::string> faults = verify_store(file);
  for (const std::string& fault : faults) fmt::print("{}\n", fault);
  fmt::print("{} is {}.\n", file.string(), faults.empty() ? "sound" : "damaged");
  return faults.empty() ? 0 : 1;
}

int run(int argc, const char* const* argv) {
  const sigset_t stop_signals = hold_stop_signals();
  const auto parsed = parse_options(argc, argv);
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return status->value;

  const auto& options = std::get<ServerOptions>(parsed);
  set_up_logging(options.log_level, options.log_format);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then just a full disk.
  if (options.verify || options.restore) pthread_sigmask(SIG_UNBLOCK, &stop_signals, nullptr);
  if (options.verify) return verify(*options.verify);
  if (options.restore) {
    restore_backup(*options.restore, options.data);
    fmt::print("Restored. To serve it: cotile-server --data {}\n", options.data.string());
  } else if (options.check_health) {
    net::check_health(net::reachable(net::parse_address(options.listen)));
  } else {
    serve(options, stop_signals);
  }
  return 0;
}

}  // namespace
}  // namespace cotile

int main(int argc, char** argv) {
  try {
    return cotile::run(argc, argv);
  } catch (const std::exception& error) {
    cotile::report_fatal(error.what());
    return 1;
  }
}
