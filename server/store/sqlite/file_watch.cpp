#include "server/store/sqlite/file_watch.hpp"

#include <algorithm>
#include <ctime>
#include <exception>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "common/base/file_sync.hpp"
#include "common/base/utc.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;

fs::path loss_report_of(const fs::path& store) {
  return fs::path(store).replace_extension(".lost");
}

// SQLite puts the log beside the file that a symbolic link leads to.
fs::path sibling_of(SQLite::Database& file, const char* suffix) {
  return std::string(sqlite3_db_filename(file.getHandle(), "main")) + suffix;
}

// Returns a sentence that says where the copy is, or why there is none.
std::string save_rescue_copy(SQLite::Database& file, const fs::path& folder) {
  const fs::path copy = folder / format_utc("rescued-%Y%m%dT%H%M%SZ.db");
  const fs::path partial = copy.string() + ".partial";
  try {
    fs::create_directory(folder);
    SQLite::Statement vacuum(file, "VACUUM INTO ?");
    vacuum.bind(1, partial.string());
    vacuum.exec();
    sync_path(partial);
    fs::rename(partial, copy);
    sync_path(folder);
    return fmt::format(
        "All acknowledged edits were saved. Run: cotile-server --data NEW_FOLDER --keep-sign-ins --restore "
        "{}",
        copy.string());
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    return fmt::format("No copy could be saved ({}). Restore a backup into a new folder.", error.what());
  }
}

}  // namespace

FileWatch::Watched::Watched(fs::path file) : path(std::move(file)) {
  ::stat(path.c_str(), &known);
}

std::optional<struct stat> FileWatch::Watched::status() const {
  struct stat now{};
  if (::stat(path.c_str(), &now) != 0 || now.st_dev != known.st_dev || now.st_ino != known.st_ino) {
    return std::nullopt;
  }
  return now;
}

FileWatch::FileWatch(SQLite::Database& file)
    : database_(fs::absolute(file.getFilename())),
      log_(sibling_of(file, "-wal")),
      log_index_(sibling_of(file, "-shm")) {}

bool FileWatch::database_is_intact() const {
  const std::optional<struct stat> now = database_.status();
  const struct stat& known = database_.known;
  return now && now->st_size == known.st_size && now->st_mtim.tv_sec == known.st_mtim.tv_sec &&
         now->st_mtim.tv_nsec == known.st_mtim.tv_nsec;
}

bool FileWatch::was_cut(const struct stat& log) const {
  return log.st_size < std::min(log_.known.st_size, log_bytes_max);
}

bool FileWatch::is_intact() {
  const std::optional<struct stat> log = log_.status();
  if (!log || was_cut(*log)) return false;
  log_.known = *log;
  return database_is_intact() && log_index_.status();
}

void FileWatch::accept_checkpoint() {
  database_.known = database_.status().value_or(database_.known);
}

std::string FileWatch::rescue(SQLite::Database& file) const {
  const std::optional<struct stat> log = log_.status();
  const bool log_was_cut = log && was_cut(*log);
  if (database_is_intact() && !log_was_cut) {
    // If a reader blocks this checkpoint, the one made on closing completes it.
    sqlite3_wal_checkpoint_v2(file.getHandle(), "main", SQLITE_CHECKPOINT_FULL, nullptr, nullptr);
    return fmt::format("{} was removed or replaced while the server ran. Start the server again.",
                       (log ? log_index_ : log_).path.string());
  }

  sqlite3_db_config(file.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  std::string report;
  if (log_was_cut || database_.status()) {
    report = fmt::format("{} was overwritten while the server ran. Restore a backup into a new folder.",
                         (log_was_cut ? log_ : database_).path.string());
  } else {
    report = fmt::format("{} was removed or replaced while the server ran. {}", database_.path.string(),
                         save_rescue_copy(file, database_.path.parent_path()));
  }
  std::ofstream(loss_report_of(database_.path)) << report << '\n';
  return report;
}

void refuse_lost_store(const fs::path& store) {
  std::string report;
  if (!std::getline(std::ifstream(loss_report_of(store)), report)) return;
  throw std::runtime_error(fmt::format("{}\nIf the server's own files are back in place, delete {} instead.",
                                       report, loss_report_of(store).string()));
}

}  // namespace cotile
