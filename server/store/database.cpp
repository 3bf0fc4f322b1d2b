#include "cotile/store/database.hpp"

#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "cotile/store/disk_errors.hpp"
#include "cotile/store/schema.hpp"
#include "cotile/store/write_ahead_log.hpp"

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
  if (kind == FileKind::blank) create_tables(file);
  if (kind == FileKind::store) rewrite_log(file);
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

  void operator()(std::int64_t integer) const { statement.bind(index, integer); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(Blob blob) const {
    const char* bytes = blob.bytes.empty() ? "" : blob.bytes.data();  // A null pointer would bind NULL.
    statement.bind(index, bytes, static_cast<int>(blob.bytes.size()));
  }
};

}  // namespace

struct Database::Connection {
  Connection(const std::filesystem::path& path, int flags) : file(path.string(), flags, busy_timeout_ms) {}

  // In place of SQLite's own hook, which keeps quiet about a failed sync. The commit itself is safe by now.
  static int after_commit(void* self, sqlite3* handle, const char* schema, int log_pages) {
    if (log_pages >= log_pages_max && sqlite3_wal_checkpoint(handle, schema) != SQLITE_OK) {
      static_cast<Connection*>(self)->note_failure(sqlite3_extended_errcode(handle));
    }
    return SQLITE_OK;
  }

  void note_failure(int code) {
    if (code != SQLITE_IOERR_FSYNC && code != SQLITE_IOERR_DIR_FSYNC) return;
    sync_failed = true;
    checkpoint_on_close(file, false);  // It would delete the log, which may hold the only copy of a page.
  }

  StatementCache::node_type take_statement(std::string_view sql) {
    if (sync_failed) throw SyncFailed();
    // A full or failing disk may end the transaction. What follows must not then commit piece by piece.
    if (open_transactions > 0 && sqlite3_get_autocommit(file.getHandle()) != 0) {
      throw std::runtime_error("The transaction was rolled back by an earlier failure of the disk.");
    }
    auto idle = statements.find(sql);
    if (idle == statements.end()) idle = statements.emplace(sql, SQLite::Statement(file, std::string(sql)));
    return statements.extract(idle);
  }

  SQLite::Database file;
  StatementCache statements;
  int open_transactions = 0;
  bool sync_failed = false;
};

struct Rows::Cursor {
  Database::Connection& connection;
  StatementCache::node_type taken;

  [[nodiscard]] SQLite::Statement& statement() const { return taken.mapped(); }
};

Database::Database(const std::filesystem::path& file, Access access) {
  try {
    if (access == Access::read) {
      connection_ = std::make_unique<Connection>(file, SQLite::OPEN_READONLY);
      identify_file(connection_->file);
    } else {
      refuse_orphaned_log(file);
      connection_ = std::make_unique<Connection>(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
      prepare_for_writing(connection_->file);
      sqlite3_wal_hook(connection_->file.getHandle(), Connection::after_commit, connection_.get());
    }
  } catch (const SQLite::Exception& error) {
    throw cannot_open(file, error);
  }
}

Database::~Database() = default;

void Database::run_with(std::string_view sql, std::initializer_list<Parameter> parameters) {
  Rows rows = query_with(sql, parameters);
  while (rows.next()) {
  }
}

Rows Database::query_with(std::string_view sql, std::initializer_list<Parameter> parameters) {
  StatementCache::node_type taken = connection_->take_statement(sql);
  int index = 0;
  for (const Parameter& value : parameters) std::visit(Binder{taken.mapped(), ++index}, value);
  return Rows(std::make_unique<Rows::Cursor>(Rows::Cursor{*connection_, std::move(taken)}));
}

Rows::Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

Rows::~Rows() {
  cursor_->statement().tryReset();
  cursor_->statement().clearBindings();  // They are copies, and may be whole images.
  cursor_->connection.statements.insert(std::move(cursor_->taken));
}

bool Rows::next() {
  try {
    return cursor_->statement().executeStep();
  } catch (const SQLite::Exception& error) {
    cursor_->connection.note_failure(error.getExtendedErrorCode());
    if (cursor_->connection.sync_failed) throw SyncFailed();
    if (means_no_space(error.getExtendedErrorCode())) throw DiskFull();
    throw;
  }
}

std::int64_t Rows::int64(int column) const {
  return cursor_->statement().getColumn(column).getInt64();
}

std::string_view Rows::bytes(int column) const {
  const SQLite::Column value = cursor_->statement().getColumn(column);
  const auto* data = static_cast<const char*>(value.getBlob());
  return {data, static_cast<std::size_t>(value.getBytes())};
}

Transaction::Transaction(Database& database)
    : database_(database), outermost_(database.connection_->open_transactions == 0) {
  database_.run(outermost_ ? "BEGIN" : "SAVEPOINT nested");
  ++database_.connection_->open_transactions;
}

Transaction::~Transaction() {
  if (committed_) return;
  // This fails only where the engine has already rolled back.
  database_.connection_->file.tryExec(outermost_ ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
  --database_.connection_->open_transactions;
}

void Transaction::commit() {
  database_.run(outermost_ ? "COMMIT" : "RELEASE nested");
  committed_ = true;
  --database_.connection_->open_transactions;
}

}  // namespace cotile
