#include <csignal>
#include <exception>
#include <string>
#include <variant>
#include <vector>

#include <fmt/core.h>
#include <sys/stat.h>

#include "server/backup/backups.hpp"
#include "server/backup/moving.hpp"
#include "server/logging.hpp"
#include "server/net/http/health.hpp"
#include "server/options.hpp"
#include "server/serve.hpp"
#include "server/store/outages.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {
namespace {

// Call it before any thread starts, so that all inherit the mask. An early signal then waits for sigwait().
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

int verify(StoreAddress store) {
  if (auto* path = std::get_if<std::filesystem::path>(&store); path != nullptr && is_directory(*path)) {
    *path = DataFolder::database_file_in(*path);
  }
  const std::vector<std::string> faults = verify_any_format(store);
  for (const std::string& fault : faults) fmt::print("{}\n", fault);
  fmt::print("{} is {}.\n", name_of(store), faults.empty() ? "sound" : "damaged");
  return faults.empty() ? 0 : 1;
}

void restore(const std::filesystem::path& backup, const ServerOptions& options) {
  // A backup from 0.1 must open whole, and its members have no way in but their tokens.
  const bool keeps = options.keep_sign_ins || is_sound_first_format(backup);
  const SignIns sign_ins = keeps ? SignIns::keep : SignIns::end;
  if (options.database) {
    restore_backup(backup, *options.database, sign_ins);
    fmt::print("Restored. Start the servers with the same --database.\n");
  } else {
    restore_backup(backup, options.data, sign_ins);
    fmt::print("Restored. To serve it: cotile-server --data {}\n", options.data.string());
  }
  if (keeps) return fmt::print("The tokens, passwords and invitations in the backup work again.\n");
  fmt::print(
      "Everyone is signed out, since a backup cannot know who was revoked after it.\n"
      "Sign in with --admin-link, and let people in with `cotile member link`.\n"
      "If nobody was revoked, restore into another new folder or database with --keep-sign-ins.\n");
}

int run(int argc, const char* const* argv) {
  const sigset_t stop_signals = block_stop_signals();
  const auto parsed = parse_options(argc, argv);
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return status->value;

  const auto& options = std::get<ServerOptions>(parsed);
  set_up_logging(options.log_level, options.log_format);
  std::signal(SIGXFSZ, SIG_IGN);  // Hitting a file size limit then fails like a full disk.
  umask(S_IRWXG | S_IRWXO);       // Only this user may read stores and backups.
  if (options.verify || options.restore || options.move_from || options.admin_link)
    pthread_sigmask(SIG_UNBLOCK, &stop_signals, nullptr);
  if (options.verify) return verify(*options.verify);
  if (options.database && !options.move_from && !options.check_health) refuse_unmoved_data(options.data);
  if (options.restore) {
    restore(*options.restore, options);
  } else if (options.move_from) {
    move_store(*options.move_from, options.database.value());
    fmt::print(
        "Moved and verified. Start the servers with the same --database, and keep {} only as a backup.\n",
        options.move_from->string());
  } else if (options.admin_link) {
    print_admin_link(options);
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
  } catch (const cotile::DatabaseUnavailable& outage) {
    cotile::report_fatal(
        fmt::format("Cannot use PostgreSQL: {}. Check the URL, and that it is running.", outage.cause()));
    return 1;
  } catch (const std::exception& error) {
    cotile::report_fatal(error.what());
    return 1;
  }
}
