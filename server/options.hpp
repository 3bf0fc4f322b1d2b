#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/limits/limits.hpp"
#include "server/store/database.hpp"

namespace cotile {

struct ServerOptions {
  std::string listen = "127.0.0.1:8420";
  std::filesystem::path data = "./data";
  std::optional<Postgres> database;  // If set, it is used instead of the data folder.
  std::string advertise;
  unsigned lease_seconds = 5;
  std::optional<std::filesystem::path> move_from;
  unsigned threads = 1;
  unsigned idle_seconds = 60;
  unsigned history_days = 0;  // 0 if there is no limit.
  Limits limits;
  std::vector<std::string> origins;
  std::vector<std::string> trusted_proxies;  // Addresses, or networks in CIDR form.
  std::string log_level = "info";
  std::string log_format = "text";
  std::string admin_token;
  std::filesystem::path backup_folder;  // Empty if there are no scheduled backups.
  unsigned backup_hours = 24;
  unsigned backup_keep = 7;
  std::optional<std::filesystem::path> restore;
  bool keep_sign_ins = false;
  std::optional<StoreAddress> verify;
  bool admin_link = false;
  bool check_health = false;
};

struct ExitStatus {
  int value = 0;
};

// Reads the flags and the environment. Returns an exit status if it printed help, the version or an error.
std::variant<ServerOptions, ExitStatus> parse_options(int argc, const char* const* argv);

}  // namespace cotile
