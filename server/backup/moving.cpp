#include "server/backup/moving.hpp"

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "server/backup/verify.hpp"
#include "server/store/maintenance/copies.hpp"
#include "server/store/maintenance/transfer.hpp"
#include "server/store/postgres/migration.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {
namespace {

// Faults that the original has too are accepted, so that one damaged map does not block the move.
void verify_copy(Database& original, Database& copy) {
  const std::vector<std::string> faults = record_faults(copy);
  if (!faults.empty() && faults != record_faults(original)) {
    throw std::runtime_error("The copy has a fault that the original has not. " + faults.front());
  }
  for (const std::string& fault : faults)
    spdlog::error("The original is damaged, and so is the copy. {}", fault);
}

void load(const std::filesystem::path& file, const Postgres& database,
          const std::function<void(Database&)>& finish) {
  if (const std::vector<std::string> faults = page_faults(file); !faults.empty()) {
    throw std::runtime_error(fmt::format("{}: {}", file.string(), faults.front()));
  }
  migrate_database(database);
  const CurrentFormatFile current(file);
  Database original(current.path(), Database::Access::read);
  Database copy(database, Database::Access::write);
  const Transaction snapshot(original);
  Transaction transaction(copy);
  copy.take_global_lock();
  transfer_store(original, copy);
  verify_copy(original, copy);
  finish(copy);
  transaction.commit();
}

}  // namespace

void move_store(const std::filesystem::path& data_folder, const Postgres& database) {
  if (!holds_data(DataFolder::database_file_in(data_folder))) {
    throw std::runtime_error(
        fmt::format("{} holds no store. Name a server's data folder.", data_folder.string()));
  }
  const DataFolder locked(data_folder);
  refuse_data_loss(locked.database_file());
  load(locked.database_file(), database, [](Database& /*copy*/) {});
  locked.mark_moved(true);
}

void restore_backup(const std::filesystem::path& backup, const Postgres& database, SignIns sign_ins) {
  load(backup, database, [&](Database& copy) { finish_restore(copy, sign_ins); });
}

}  // namespace cotile
