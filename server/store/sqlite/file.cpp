#include "server/store/sqlite/file.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "server/store/sqlite/commit_count.hpp"
#include "server/store/sqlite/file_watch.hpp"
#include "server/store/sqlite/format.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t page_bytes = 4'096;
constexpr int lock_timeout_ms = 5'000;

std::uintmax_t size_or_zero(const fs::path& file) {
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

bool has_log(const fs::path& file) {
  return size_or_zero(file.string() + "-wal") > 0;
}

// A reading connection whose statements fail once a stop is requested.
class Source {
 public:
  Source(const fs::path& path, std::stop_token stop) : stop_(std::move(stop)), file_(open(path)) {
    constexpr int steps_between_checks = 100;
    const auto stopped = [](void* token) {
      return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
    };
    sqlite3_progress_handler(file_.getHandle(), steps_between_checks, stopped, &stop_);
    if (identify_file(file_) == FileKind::blank) {
      throw std::runtime_error(fmt::format("{} is empty. Name a store or a backup.", path.string()));
    }
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  SQLite::Database& file() { return file_; }

 private:
  static SQLite::Database open(const fs::path& path) {
    refuse_orphaned_log(path);
    if (!fs::is_regular_file(path)) {
      throw std::runtime_error(fmt::format("There is no file {}. Name a store or a backup.", path.string()));
    }
    return {path.string(), SQLite::OPEN_READONLY, lock_timeout_ms};
  }

  std::stop_token stop_;
  SQLite::Database file_;
};

bool means_damage(const SQLite::Exception& error) {
  return error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB;
}

constexpr int block_bytes = 65'536;  // The most that SQLite itself writes at once.

void check(int status) {
  if (status != SQLITE_OK) throw SQLite::Exception(sqlite3_errstr(status), status);
}

}  // namespace

// A new file has one page, and everything else is written to the log first.
bool holds_data(const fs::path& file) {
  return size_or_zero(file) > page_bytes || has_log(file);
}

void refuse_orphaned_log(const std::filesystem::path& file) {
  if (size_or_zero(file) >= page_bytes || !has_log(file)) return;
  throw std::runtime_error(
      fmt::format("{0} is damaged: it is missing or empty, yet {0}-wal holds commits. Both were left as they "
                  "are. Restore a backup with --restore.",
                  file.string()));
}

// Unlike SQLite's stepwise backup, this never has to start again because someone has written.
void copy_file_store(const fs::path& file, const fs::path& copy, const std::stop_token& stop) {
  try {
    Source source(file, stop);
    source.file().exec("PRAGMA synchronous = OFF");  // For the copy, which the caller syncs.
    SQLite::Statement vacuum(source.file(), "VACUUM INTO ?");
    vacuum.bind(1, copy.string());
    vacuum.exec();
  } catch (const SQLite::Exception& error) {
    if (means_damage(error)) {
      throw std::runtime_error(fmt::format("{} is damaged ({}).", file.string(), error.what()));
    }
    throw std::runtime_error(
        fmt::format("Cannot copy {} to {}: {}.", file.string(), copy.string(), error.what()));
  }
}

std::vector<std::string> page_faults(const fs::path& file, const std::stop_token& stop) {
  std::vector<std::string> faults;
  try {
    Source source(file, stop);
    SQLite::Statement check(source.file(), "PRAGMA integrity_check(10)");
    while (check.executeStep()) {
      const std::string finding = check.getColumn(0).getString();
      if (finding != "ok") faults.push_back("The file is damaged: " + finding);
    }
  } catch (const SQLite::Exception& error) {
    if (!means_damage(error)) {
      throw std::runtime_error(fmt::format("Cannot read {}: {}.", file.string(), error.what()));
    }
    faults.push_back(fmt::format("The file is damaged: {}", error.what()));
  }
  return faults;
}

bool has_older_format(const fs::path& file) {
  return has_older_format(Source(file, {}).file());
}

bool is_sound_first_format(const fs::path& file) {
  return page_faults(file).empty() && Source(file, {}).file().execAndGet("PRAGMA user_version").getInt() == 1;
}

void upgrade_copy(const fs::path& copy) {
  try {
    SQLite::Database file(copy.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    file.exec("PRAGMA journal_mode = OFF");
    migrate_file(file);
  } catch (const SQLite::Exception& error) {
    throw std::runtime_error(fmt::format("Cannot write {}: {}.", copy.string(), error.what()));
  }
}

void refuse_data_loss(const fs::path& file) {
  refuse_lost_store(file);
  refuse_lost_commits(Source(file, {}).file());
}

bool holds_user_maps(const fs::path& file) {
  if (!holds_data(file)) return false;
  try {
    Source source(file, {});
    return SQLite::Statement(source.file(), "SELECT 1 FROM maps WHERE id > 1 OR revision > 0").executeStep();
  } catch (const SQLite::Exception&) {
    return true;  // An unreadable store may hold anything.
  }
}

// The test write is large so that it spills from the 2 MB cache into the log, and so that the free space
// lasts for more than one stroke.
void probe_for_space(Database& writer) {
  const Transaction rolled_back(writer);
  writer.run("INSERT INTO journal (map, sequence, record) VALUES (0, 0, zeroblob(6000000))");
}

void rewrite_log(SQLite::Database& file) {
  const SQLite::Transaction only_writer(file, SQLite::TransactionBehavior::IMMEDIATE);
  sqlite3_file* log = nullptr;
  check(
      sqlite3_file_control(file.getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log)));
  if (log->pMethods == nullptr) return;  // A store in memory has none.

  sqlite3_int64 size = 0;
  check(log->pMethods->xFileSize(log, &size));
  std::vector<char> block(block_bytes);
  for (sqlite3_int64 offset = 0; offset < size; offset += block_bytes) {
    const auto count = static_cast<int>(std::min<sqlite3_int64>(block_bytes, size - offset));
    check(log->pMethods->xRead(log, block.data(), count, offset));
    check(log->pMethods->xWrite(log, block.data(), count, offset));
  }
  if (size > 0) check(log->pMethods->xSync(log, SQLITE_SYNC_FULL));
}

}  // namespace cotile
