#include "cotile/store/engine.hpp"

#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "cotile/store/disk_errors.hpp"
#include "cotile/store/sqlite/format.hpp"
#include "cotile/store/sqlite/write_ahead_log.hpp"

namespace cotile {
namespace {

constexpr int busy_timeout_ms = 5'000;
// The commit that reaches this many pages also copies them into the file. SQLite's 1,000 take a frame.
constexpr int log_pages_max = 256;

// Idle statements, by their SQL. One in use is taken out, so a query may run again inside its own loop.
using StatementCache = std::multimap<std::string, SQLite::Statement, std::less<>>;

void checkpoint_on_close(SQLite::Database& file, bool enabled) {
  sqlite3_db_config(file.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, enabled ? 0 : 1, nullptr);
}

void prepare_for_writing(SQLite::Database& file) {
  checkpoint_on_close(file, false);  // Or merely closing a file that we refuse would change it.
  const FileKind kind = identify_file(file);
  check_pages(file);

  // In WAL mode, only FULL syncs each commit. The size limit gives back what one huge commit took.
  file.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864");
  // Debian's default would write zeros over the journal at every checkpoint.
  file.exec("PRAGMA secure_delete = FAST");
  // Or a large commit would need a descriptor, and room in the temporary folder, to undo its savepoints.
  file.exec("PRAGMA temp_store = MEMORY");
  if (kind == FileKind::store) rewrite_log(file);
  migrate_file(file);
  checkpoint_on_close(file, true);
}

// A quota or a limit on a file's size comes as a failed write.
bool means_no_space(int code) {
  return code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE;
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
      : file_(path.string(),
              access == Database::Access::read ? SQLite::OPEN_READONLY
                                               : SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
              busy_timeout_ms) {
    if (access == Database::Access::read) {
      identify_file(file_);
    } else {
      prepare_for_writing(file_);
      sqlite3_wal_hook(file_.getHandle(), after_commit, this);
    }
  }

  void run(std::string_view sql, std::span<const Parameter> parameters) override {
    Steps steps(*this, sql, parameters);
    while (steps.next()) {
    }
  }

  std::unique_ptr<Cursor> query(std::string_view sql, std::span<const Parameter> parameters) override {
    return std::make_unique<Steps>(*this, sql, parameters);
  }

  std::unique_ptr<Cursor> scan(std::string_view sql) override { return query(sql, {}); }

  void take_turn() override {}  // There is only one writer.

  void begin() override {
    run(open_transactions_ == 0 ? "BEGIN" : "SAVEPOINT nested", {});
    ++open_transactions_;
  }

  void commit() override {
    run(open_transactions_ == 1 ? "COMMIT" : "RELEASE nested", {});
    --open_transactions_;
  }

  // This fails only where SQLite has already rolled back.
  void roll_back() noexcept override {
    file_.tryExec(open_transactions_ == 1 ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
    --open_transactions_;
  }

 private:
  // One statement, out of the cache for as long as it runs.
  class Steps final : public Cursor {
   public:
    Steps(SqliteEngine& engine, std::string_view sql, std::span<const Parameter> parameters)
        : engine_(engine), taken_(engine.take_statement(sql)) {
      int index = 0;
      for (const Parameter& value : parameters) std::visit(Binder{statement(), ++index}, value);
    }

    ~Steps() override {
      statement().tryReset();
      statement().clearBindings();  // They are copies, and may be whole images.
      engine_.statements_.insert(std::move(taken_));
    }

    bool next() override {
      try {
        return statement().executeStep();
      } catch (const SQLite::Exception& error) {
        engine_.note_failure(error.getExtendedErrorCode());
        if (engine_.sync_failed_) throw SyncFailed();
        if (means_no_space(error.getExtendedErrorCode())) throw DiskFull();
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

  // In place of SQLite's own hook, which keeps quiet about a failed sync. The commit itself is safe by now.
  static int after_commit(void* self, sqlite3* handle, const char* schema, int log_pages) {
    if (log_pages >= log_pages_max && sqlite3_wal_checkpoint(handle, schema) != SQLITE_OK) {
      static_cast<SqliteEngine*>(self)->note_failure(sqlite3_extended_errcode(handle));
    }
    return SQLITE_OK;
  }

  void note_failure(int code) {
    if (code != SQLITE_IOERR_FSYNC && code != SQLITE_IOERR_DIR_FSYNC) return;
    sync_failed_ = true;
    checkpoint_on_close(file_, false);  // It would delete the log, which may hold the only copy of a page.
  }

  StatementCache::node_type take_statement(std::string_view sql) {
    if (sync_failed_) throw SyncFailed();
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
  StatementCache statements_;
  int open_transactions_ = 0;
  bool sync_failed_ = false;
};

}  // namespace

std::unique_ptr<Engine> open_engine(const std::filesystem::path& file, Database::Access access) {
  try {
    if (access == Database::Access::write) refuse_orphaned_log(file);
    return std::make_unique<SqliteEngine>(file, access);
  } catch (const SQLite::Exception& error) {
    throw cannot_open(file, error);
  }
}

}  // namespace cotile
