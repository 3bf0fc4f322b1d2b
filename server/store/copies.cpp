#include "cotile/store/copies.hpp"

#include <functional>
#include <stdexcept>
#include <variant>

#include <fmt/core.h>

#include "cotile/store/catalog.hpp"
#include "cotile/store/disk_errors.hpp"
#include "cotile/store/sqlite/file.hpp"
#include "cotile/store/transfer.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;

// Without a write-ahead log, which would make two files of the copy.
void write_in_place(const fs::path& copy, const std::function<void(Database&)>& change) {
  Database database(copy, Database::Access::write);
  database.run("PRAGMA journal_mode = OFF");
  Transaction transaction(database);
  change(database);
  transaction.commit();
}

void copy_database(const Postgres& database, const fs::path& copy, const std::stop_token& stop) {
  Database original(database, Database::Access::read);
  const Transaction snapshot(original);
  try {
    write_in_place(copy, [&](Database& file) { transfer_store(original, file, stop); });
  } catch (const DiskError&) {
    throw std::runtime_error(fmt::format("Cannot write {}: its disk is full, or failing.", copy.string()));
  }
}

}  // namespace

void copy_store(const StoreAddress& store, const fs::path& copy, const std::stop_token& stop) {
  if (const auto* file = std::get_if<fs::path>(&store)) {
    copy_file_store(*file, copy, stop);
  } else {
    copy_database(std::get<Postgres>(store), copy, stop);
  }
}

void renew_epochs(const fs::path& copy) {
  write_in_place(copy, [](Database& database) { renew_epochs(database); });
}

}  // namespace cotile
