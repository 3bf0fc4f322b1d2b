#include "server/store/maintenance/copies.hpp"

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <system_error>
#include <variant>

#include <fmt/core.h>

#include "server/store/maintenance/transfer.hpp"
#include "server/store/outages.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {

namespace fs = std::filesystem;

// Uses no write-ahead log, so that the copy stays a single file.
void write_in_place(const fs::path& copy, const std::function<void(Database&)>& change) {
  Database database(copy, Database::Access::write_alongside);
  database.run("PRAGMA journal_mode = OFF");
  database.run("PRAGMA synchronous = OFF");
  Transaction transaction(database);
  change(database);
  transaction.commit();
}

void copy_store(const StoreAddress& store, const fs::path& copy, const std::stop_token& stop) {
  if (const auto* file = std::get_if<fs::path>(&store)) return copy_file_store(*file, copy, stop);
  Database original(store, Database::Access::read);
  const Transaction snapshot(original);
  upgrade_copy(copy);
  try {
    write_in_place(copy, [&](Database& file) { transfer_store(original, file, stop); });
  } catch (const DiskFull&) {
    throw std::runtime_error(fmt::format("Cannot write {}: its disk is full.", copy.string()));
  } catch (const DiskError&) {
    throw std::runtime_error(fmt::format("Cannot write {}: its disk has an I/O error.", copy.string()));
  }
}

CurrentFormatFile::CurrentFormatFile(const fs::path& file) : path_(file) {
  if (!has_older_format(file)) return;
  std::string name = fs::temp_directory_path() / "cotile-upgrade-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  scratch_.path = name;
  path_ = scratch_.path / "cotile.db";
  copy_file_store(file, path_, {});
  upgrade_copy(path_);
}

CurrentFormatFile::ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!path.empty()) fs::remove_all(path, ignored);
}

}  // namespace cotile
