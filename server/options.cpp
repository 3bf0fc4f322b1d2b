#include "server/options.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <CLI/CLI.hpp>

#include "server/net/address.hpp"
#include "server/net/proxies.hpp"

namespace cotile {
namespace {

constexpr int usage_error = 2;
constexpr unsigned default_threads_max = 8;

constexpr const char* footer =
    R"(COTILE_ADMIN_TOKEN sets the admin's token. Without it, the first start prints a one-time sign-in link.

Examples:
  cotile-server
  cotile-server --listen 0.0.0.0:8420 --data /var/lib/cotile
  cotile-server --listen 0.0.0.0:8420 --database postgresql://cotile@db/cotile)";

// Makes a check for CLI11 out of a parser that throws std::invalid_argument.
auto accepted_by(auto parse) {
  return [parse](const std::string& text) -> std::string {
    try {
      parse(text);
      return {};
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  };
}

// A flag that can also be set by a variable, such as COTILE_IDLE_SECONDS for --idle-seconds.
CLI::Option* add_setting(CLI::App& app, const std::string& flag, auto& value, const std::string& help) {
  std::string variable = "COTILE";
  for (const char letter : flag.substr(1))
    variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return app.add_option(flag, value, help)->envname(variable);
}

void declare_limits(CLI::App& app, Limits& limits) {
  for (const LimitFlag& flag : limit_flags()) {
    CLI::Option& option =
        *add_setting(app, "--" + std::string(flag.name), limits[flag.limit], std::string(flag.help));
    option.group("Limits")->check(CLI::Range(flag.lowest, flag.highest));
    if (flag.unit != "bytes") continue;
    option.transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""));
    option.default_str(bytes_in_words(flag.default_value));
  }
}

void declare(CLI::App& app, ServerOptions& options) {
  app.footer(footer);
  app.set_version_flag("--version", "cotile-server " COTILE_VERSION);
  app.option_defaults()->always_capture_default();

  add_setting(app, "--listen", options.listen, "Where to accept clients; port 0 takes any free one")
      ->type_name("HOST:PORT")
      ->check(accepted_by(net::parse_address));
  add_setting(app, "--data", options.data, "The folder that holds everything; made if missing")
      ->type_name("DIR");
  add_setting(app, "--threads", options.threads, "Network threads; each map lives on one")
      ->check(CLI::Range(1, 256));
  add_setting(app, "--idle-seconds", options.idle_seconds, "How long a map without clients stays in memory")
      ->check(CLI::Range(0, 31'536'000));
  add_setting(app, "--history-days", options.history_days,
              "How long edits can be undone, reverted and traced")
      ->check(CLI::Range(1, 36'500))
      ->default_str("for ever");
  add_setting(app, "--allow-origin", options.origins,
              "Further sites whose pages may open sockets, separated by commas")
      ->type_name("URL")
      ->delimiter(',')
      ->default_str("");
  add_setting(app, "--trusted-proxy", options.trusted_proxies,
              "Proxies whose X-Forwarded-For header names the client")
      ->type_name("ADDRESS|CIDR,...")
      ->check(accepted_by([](const std::string& text) { return net::TrustedProxies({&text, 1}); }))
      ->delimiter(',')
      ->default_str("");
  add_setting(app, "--log-level", options.log_level, "How much to log to standard error")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  add_setting(app, "--log-format", options.log_format, "Lines of text, or one JSON object a line")
      ->check(CLI::IsMember({"text", "json"}));
  declare_limits(app, options.limits);
  app.add_flag("--admin-link", options.admin_link, "Print a fresh sign-in link for the admin, and exit");
  app.add_flag("--check-health", options.check_health,
               "Exit 0 if the server at --listen is healthy, and 1 if not");
}

Postgres database_at(const std::string& flag, const std::string& url) {
  try {
    return Postgres(url);
  } catch (const std::invalid_argument& error) {
    throw CLI::ValidationError(flag, error.what());
  }
}

void declare_postgres(CLI::App& app, ServerOptions& options) {
  CLI::Option* database = app.add_option_function<std::string>(
      "--database", [&options](const std::string& url) { options.database = database_at("--database", url); },
      "Keep everything in PostgreSQL in place of --data; several servers may share it");
  database->envname("COTILE_DATABASE")->type_name("URL");
  add_setting(app, "--advertise", options.advertise,
              "Where the other servers reach this one, if not at --listen")
      ->type_name("HOST:PORT")
      ->check(accepted_by(net::parse_address));
  add_setting(app, "--lease-seconds", options.lease_seconds, "How long a silent server keeps its maps")
      ->check(CLI::Range(2, 600));
  app.add_option_function<std::string>(
         "--move-from", [&options](const std::string& folder) { options.move_from = folder; },
         "Copy this data folder into the new --database, verify it, and exit")
      ->type_name("DIR")
      ->needs(database);
}

void declare_backups(CLI::App& app, ServerOptions& options) {
  add_setting(app, "--backup-to", options.backup_folder, "The folder for scheduled backups; made if missing")
      ->type_name("DIR")
      ->default_str("");
  add_setting(app, "--backup-hours", options.backup_hours, "The time between scheduled backups")
      ->check(CLI::Range(1, 8'760));
  add_setting(app, "--backup-keep", options.backup_keep, "How many scheduled backups to keep")
      ->check(CLI::Range(1, 100'000));
  CLI::Option* restore = app.add_option_function<std::string>(
      "--restore", [&options](const std::string& file) { options.restore = file; },
      "Put this backup into a new --data folder or --database, and exit");
  restore->type_name("FILE");
  app.add_flag("--keep-sign-ins", options.keep_sign_ins,
               "With --restore: nothing was revoked after the backup, so keep its tokens and passwords")
      ->needs(restore);
  app.add_option_function<std::string>(
         "--verify",
         [&options](const std::string& store) {
           const bool is_url = store.find("://") != std::string::npos;
           options.verify = is_url ? StoreAddress(database_at("--verify", store)) : StoreAddress(store);
         },
         "Check a backup, or a data folder or database that may be in use; exit 1 if it is damaged")
      ->type_name("PATH|URL")
      ->excludes(restore);
  app.get_option("--move-from")->excludes("--restore", "--verify");
  app.get_option("--admin-link")->excludes("--restore", "--verify", "--move-from", "--check-health");
}

// Only the flag --data conflicts, not COTILE_DATA, which the Docker image and the Debian service always set.
// parse_order() lists only options from the command line.
void refuse_two_stores(const CLI::App& app, const ServerOptions& options) {
  if (!options.database || std::ranges::count(app.parse_order(), app.get_option("--data")) == 0) return;
  throw CLI::ValidationError(
      "--data and --database (or COTILE_DATABASE) each name a store. Give only one of them.");
}

}  // namespace

std::variant<ServerOptions, ExitStatus> parse_options(int argc, const char* const* argv) {
  ServerOptions options;
  options.threads = std::clamp(std::thread::hardware_concurrency(), 1U, default_threads_max);
  // The token has no flag, since other users of the machine can read a command line.
  if (const char* token = std::getenv("COTILE_ADMIN_TOKEN")) options.admin_token = token;

  CLI::App app("Serves tile maps that people and bots edit together.", "cotile-server");
  declare(app, options);
  declare_postgres(app, options);
  declare_backups(app, options);
  try {
    app.parse(argc, argv);
    refuse_two_stores(app, options);
  } catch (const CLI::ParseError& error) {
    return ExitStatus{app.exit(error) == 0 ? 0 : usage_error};
  }
  return options;
}

}  // namespace cotile
