#include <cerrno>
#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sqlite3.h>
#include <unistd.h>

#include "server/store/database.hpp"
#include "server/store/outages.hpp"
#include "server/store/sqlite/commit_count.hpp"
#include "server/store/sqlite/file.hpp"
#include "server/store/sqlite/file_watch.hpp"
#include "server/store/sqlite/format.hpp"

namespace cotile {
namespace {

constexpr int busy_timeout_ms = 5'000;
// A commit that takes the write-ahead log to this many pages also copies them into the file. SQLite's default
// of 1,000 would delay that commit by a whole screen frame.
constexpr int log_pages_max = 256;
constexpr int postponed_log_pages_max = 512;
constexpr int tidied_log_pages = 192;  // From here on, tidy_up() copies them.

// Idle statements, by their SQL. One in use is taken out, so a query may run again inside its own loop.
using StatementCache = std::multimap<std::string, SQLite::Statement, std::less<>>;

void checkpoint_on_close(SQLite::Database& file, bool enabled) {
  sqlite3_db_config(file.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, enabled ? 0 : 1, nullptr);
}

bool is_in_memory(SQLite::Database& file) {
  return *sqlite3_db_filename(file.getHandle(), "main") == '\0';
}

// SQLite would quietly open the store for reading only.
void require_writable(const std::filesystem::path& file) {
  for (const char* suffix : {"", "-wal", "-shm"}) {
    const std::string path = file.string() + suffix;
    if (::access(path.c_str(), W_OK) == 0 || errno == ENOENT) continue;
    const std::string reason = std::generic_category().message(errno);
    throw std::runtime_error(
        fmt::format("Cannot write {}: {}. Check its owner and its permissions.", path, reason));
  }
}

int open_flags(Database::Access access) {
  if (access == Database::Access::read) return SQLite::OPEN_READONLY;
  return access == Database::Access::write ? SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE
                                           : SQLite::OPEN_READWRITE;
}

// SQLite can lose a commit if one connection restarts the log while another checkpoints. This connection
// never checkpoints, and the server does so only right after its own commit, when no other writer can restart
// the log.
void prepare_for_writing_alongside(SQLite::Database& file) {
  checkpoint_on_close(file, false);
  file.exec("PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = FULL");
  identify_file(file);
  if (!has_older_format(file)) return;
  throw std::runtime_error(
      fmt::format("{} is of an earlier release. Start this cotile-server on it first, to upgrade it.",
                  file.getFilename()));
}

void prepare_for_writing(SQLite::Database& file) {
  checkpoint_on_close(file, false);  // Otherwise, closing a file that is refused would change it.
  const FileKind kind = identify_file(file);
  check_pages(file);
  if (!is_in_memory(file)) refuse_lost_commits(file);

  // In WAL mode, only FULL syncs each commit.
  file.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  file.exec(fmt::format("PRAGMA journal_size_limit = {}", log_bytes_max));
  // Debian's default would write zeros over the journal at every checkpoint.
  file.exec("PRAGMA secure_delete = FAST");
  // Otherwise a large commit would need a descriptor, and room in the temporary folder, for its savepoints.
  file.exec("PRAGMA temp_store = MEMORY");
  if (kind == FileKind::store) rewrite_log(file);
  migrate_file(file);
  checkpoint_on_close(file, true);
}

// The errno of the last failed write. Writes go to the log, unless the store is a copy that has none.
int last_write_error(SQLite::Database& file) {
  sqlite3_file* written = nullptr;
  sqlite3_file_control(file.getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&written));
  if (written->pMethods == nullptr) {
    sqlite3_file_control(file.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&written));
  }
  int error = 0;
  written->pMethods->xFileControl(written, SQLITE_FCNTL_LAST_ERRNO, &error);
  return error;
}

void throw_if_write_failed(SQLite::Database& file, int code) {
  if (code == SQLITE_FULL || code == SQLITE_IOERR_SHMSIZE) throw DiskFull();
  if (code != SQLITE_IOERR_WRITE) return;
  const int error = last_write_error(file);
  if (error == EDQUOT || error == EFBIG) throw DiskFull();  // A quota, or a limit on a file's size.
  throw WriteFailed(std::generic_category().message(error));
}

std::runtime_error cannot_open(const std::filesystem::path& file, const SQLite::Exception& error) {
  if (error.getErrorCode() == SQLITE_NOTADB || error.getErrorCode() == SQLITE_CORRUPT) {
    return std::runtime_error(
        fmt::format("{} is damaged ({}), and was left as it is. Restore a backup with --restore.",
                    file.string(), error.what()));
  }
  return std::runtime_error(fmt::format(
      "Cannot open {}: {}. Check its permissions and the disk's free space.", file.string(), error.what()));
}

struct Binder {
  SQLite::Statement& statement;
  int index;

  void operator()(Null /*null*/) const { statement.bind(index); }
  void operator()(std::int64_t integer) const { statement.bind(index, integer); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(Blob blob) const {
    const char* bytes = blob.bytes.empty() ? "" : blob.bytes.data();  // A null pointer would bind NULL.
    statement.bind(index, bytes, static_cast<int>(blob.bytes.size()));
  }
};

class SqliteEngine final : public Engine {
 public:
  SqliteEngine(const std::filesystem::path& path, Database::Access access)
      : file_(path.string(), open_flags(access), busy_timeout_ms),
        // A writer locks at once. Upgrading later would fail if another writer had committed since the first
        // read.
        begin_sql_(access == Database::Access::read ? "BEGIN" : "BEGIN IMMEDIATE") {
    if (access == Database::Access::read) {
      identify_file(file_);
    } else if (access == Database::Access::write_alongside) {
      prepare_for_writing_alongside(file_);
    } else {
      prepare_for_writing(file_);
      if (is_in_memory(file_)) return;
      commit_count_.emplace(file_);
      watch_.emplace(file_);
      sqlite3_wal_hook(file_.getHandle(), after_commit, this);
    }
  }

  void run(std::string_view sql, std::span<const Parameter> parameters) override {
    // Outside a transaction, the statement may be a checkpoint, which changes the file even if it fails.
    const bool may_checkpoint = watch_ && open_transactions_ == 0;
    if (may_checkpoint) check_files();
    try {
      execute(sql, parameters);
    } catch (const std::exception&) {
      if (may_checkpoint) watch_->accept_checkpoint();
      throw;
    }
    if (may_checkpoint) watch_->accept_checkpoint();
  }

  std::unique_ptr<Cursor> query(std::string_view sql, std::span<const Parameter> parameters) override {
    return std::make_unique<RunningStatement>(*this, sql, parameters);
  }

  std::unique_ptr<Cursor> scan(std::string_view sql) override { return query(sql, {}); }

  void take_global_lock() override {}  // A writer's transaction holds SQLite's one lock from its start.

  void check_files() override {
    if (watch_ && !loss_ && !watch_->is_intact()) loss_ = watch_->rescue(file_);
    if (loss_) throw StoreLost(*loss_);
  }

  void tidy_up() override {
    log_pages_max_ = log_pages_max;
    if (log_pages_ >= tidied_log_pages) checkpoint();
  }

  void postpone_tidying() override { log_pages_max_ = postponed_log_pages_max; }

  void begin() override {
    if (open_transactions_ == 0) {
      check_files();
      changes_at_begin_ = sqlite3_total_changes64(file_.getHandle());
    }
    execute(open_transactions_ == 0 ? begin_sql_ : "SAVEPOINT nested");
    ++open_transactions_;
  }

  void commit() override {
    open_transactions_ == 1 ? commit_outermost() : execute("RELEASE nested");
    --open_transactions_;
  }

  // This fails only where SQLite has already rolled back.
  void roll_back() noexcept override {
    file_.tryExec(open_transactions_ == 1 ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
    --open_transactions_;
  }

 private:
  // One statement, out of the cache for as long as it runs.
  class RunningStatement final : public Cursor {
   public:
    RunningStatement(SqliteEngine& engine, std::string_view sql, std::span<const Parameter> parameters)
        : engine_(engine), taken_(engine.take_statement(sql)) {
      int index = 0;
      for (const Parameter& value : parameters) std::visit(Binder{statement(), ++index}, value);
    }

    ~RunningStatement() override {
      statement().tryReset();
      statement().clearBindings();  // Frees the bound copies, which may be whole images.
      engine_.statements_.insert(std::move(taken_));
    }

    bool next() override {
      try {
        return statement().executeStep();
      } catch (const SQLite::Exception& error) {
        engine_.note_failure(error.getExtendedErrorCode());
        if (engine_.sync_failed_) throw SyncFailed();
        throw_if_write_failed(engine_.file_, error.getExtendedErrorCode());
        throw;
      }
    }

    [[nodiscard]] bool is_null(int column) const override { return statement().isColumnNull(column); }

    [[nodiscard]] std::int64_t integer(int column) const override {
      return statement().getColumn(column).getInt64();
    }

    [[nodiscard]] std::string_view bytes(int column) const override {
      const SQLite::Column value = statement().getColumn(column);
      const auto* data = static_cast<const char*>(value.getBlob());
      return {data, static_cast<std::size_t>(value.getBytes())};
    }

   private:
    [[nodiscard]] SQLite::Statement& statement() const { return taken_.mapped(); }

    SqliteEngine& engine_;
    StatementCache::node_type taken_;
  };

  void execute(std::string_view sql, std::span<const Parameter> parameters = {}) {
    RunningStatement running(*this, sql, parameters);
    while (running.next()) {
    }
  }

  void commit_outermost() {
    const bool counts = commit_count_ && sqlite3_total_changes64(file_.getHandle()) != changes_at_begin_;
    if (counts) execute(CommitCount::update_sql, std::initializer_list<Parameter>{commit_count_->next()});
    execute("COMMIT");
    check_files();  // A commit must not be acknowledged if its file was deleted meanwhile.
    if (counts) commit_count_->write_to_file();
  }

  // Replaces SQLite's automatic checkpoint, which hides a failed sync. The commit itself is already durable.
  static int after_commit(void* self, sqlite3* /*handle*/, const char* /*schema*/, int log_pages) {
    SqliteEngine& engine = *static_cast<SqliteEngine*>(self);
    engine.log_pages_ = log_pages;
    if (log_pages >= engine.log_pages_max_) engine.checkpoint();
    return SQLITE_OK;
  }

  void checkpoint() {
    log_pages_ = 0;
    if (!watch_->is_intact()) return;
    const int status = sqlite3_wal_checkpoint(file_.getHandle(), "main");
    watch_->accept_checkpoint();
    const bool failed = status != SQLITE_OK && status != SQLITE_BUSY;
    if (failed) note_failure(sqlite3_extended_errcode(file_.getHandle()));
    if (!std::exchange(checkpoint_failed_, failed) && failed) {
      spdlog::warn("Cannot copy the write-ahead log into {} ({}). The log keeps the edits, and grows.",
                   file_.getFilename(), sqlite3_errstr(status));
    }
  }

  void note_failure(int code) {
    if (code != SQLITE_IOERR_FSYNC && code != SQLITE_IOERR_DIR_FSYNC) return;
    sync_failed_ = true;
    checkpoint_on_close(file_, false);  // That would delete the log, which may hold a page's only copy.
  }

  StatementCache::node_type take_statement(std::string_view sql) {
    if (sync_failed_) throw SyncFailed();
    if (loss_) throw StoreLost(*loss_);
    // A full or failing disk may end the transaction. What follows must not then commit piece by piece.
    if (open_transactions_ > 0 && sqlite3_get_autocommit(file_.getHandle()) != 0) {
      throw std::runtime_error("The transaction was rolled back by an earlier failure of the disk.");
    }
    auto idle = statements_.find(sql);
    if (idle == statements_.end())
      idle = statements_.emplace(sql, SQLite::Statement(file_, std::string(sql)));
    return statements_.extract(idle);
  }

  SQLite::Database file_;
  std::string_view begin_sql_;
  StatementCache statements_;
  int open_transactions_ = 0;

  // Only for the server's writer.
  std::optional<FileWatch> watch_;
  std::optional<CommitCount> commit_count_;
  std::int64_t changes_at_begin_ = 0;
  std::optional<std::string> loss_;  // Set once `watch_` has found a file missing.
  int log_pages_ = 0;                // After the last commit, unless a checkpoint has followed it.
  int log_pages_max_ = log_pages_max;
  bool checkpoint_failed_ = false;
  bool sync_failed_ = false;
};

}  // namespace

std::unique_ptr<Engine> open_engine(const std::filesystem::path& file, Database::Access access) {
  try {
    if (access != Database::Access::read) {
      refuse_orphaned_log(file);
      require_writable(file);
    }
    if (access == Database::Access::write_alongside && !std::filesystem::exists(file)) {
      throw std::runtime_error(
          fmt::format("There is no store at {}. Name the data folder of a server.", file.string()));
    }
    return std::make_unique<SqliteEngine>(file, access);
  } catch (const SQLite::Exception& error) {
    throw cannot_open(file, error);
  }
}

}  // namespace cotile
