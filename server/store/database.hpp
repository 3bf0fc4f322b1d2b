#pragma once

// All access to the database goes through here. The SQL must work on both SQLite and PostgreSQL, with "?" for
// each parameter. Any failure of the engine, the disk or the network is a std::runtime_error.

#include <initializer_list>
#include <type_traits>
#include <utility>

#include "server/store/engine.hpp"

namespace cotile {

// A query's result, read a row at a time. Destroy it before its transaction commits.
class Rows {
 public:
  explicit Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

  // Moves to the first row, then to each later one. False after the last.
  [[nodiscard]] bool next() { return cursor_->next(); }

  // integer() reads a null as 0, and bytes() as empty.
  [[nodiscard]] bool is_null(int column) const { return cursor_->is_null(column); }

  template <typename Integer = std::int64_t>
  [[nodiscard]] Integer integer(int column) const {
    return static_cast<Integer>(cursor_->integer(column));
  }

  // Text or a blob, valid until the next row.
  [[nodiscard]] std::string_view bytes(int column) const { return cursor_->bytes(column); }

 private:
  const std::unique_ptr<Cursor> cursor_;
};

// One connection, for one thread at a time.
class Database {
 public:
  using Access = StoreAccess;

  // With SQLite, the one writer opens first, and creates the file if there is none. A file that is damaged,
  // another program's or in a newer format is left unchanged, and the error says which. With PostgreSQL it
  // connects at once, and again after a break. The schema is created by migrate_database().
  Database(const StoreAddress& store, Access access)
      : dialect_(std::holds_alternative<Postgres>(store) ? Dialect::postgres : Dialect::sqlite),
        engine_(std::visit([access](const auto& address) { return open_engine(address, access); }, store)) {}

  [[nodiscard]] Dialect dialect() const { return dialect_; }

  // Parameters are integers, enums, text and Blobs. Each statement is prepared once.
  // In a transaction, a failure may be thrown by a later call, and at the latest by the commit.
  template <typename... Args>
  void run(std::string_view sql, const Args&... args) {
    run_with(sql, std::initializer_list<Parameter>{parameter(args)...});
  }
  void run_with(std::string_view sql, std::span<const Parameter> parameters) {
    engine_->run(sql, parameters);
  }

  template <typename... Args>
  [[nodiscard]] Rows query(std::string_view sql, const Args&... args) {
    return Rows(engine_->query(sql, std::initializer_list<Parameter>{parameter(args)...}));
  }

  // Like query(), for a result that may not fit in memory. It needs a transaction, and must be read to its
  // end.
  [[nodiscard]] Rows scan(std::string_view sql) { return Rows(engine_->scan(sql)); }

  // Takes a lock that all nodes share, until the transaction ends. So what the transaction checks from here
  // on stays true until it commits.
  void take_global_lock() { engine_->take_global_lock(); }

  // For SQLite's writer, between transactions. Throws StoreLost if a file of the store has been removed or
  // replaced. Every transaction checks this too.
  void check_files() { engine_->check_files(); }

  // For the writer, straight after a commit has been answered. It does early what would otherwise hold up a
  // later commit.
  void tidy_up() { engine_->tidy_up(); }
  // Until the next tidy_up(), commits leave more of that work to it.
  void postpone_tidying() { engine_->postpone_tidying(); }

 private:
  friend class Transaction;

  template <typename Value>
  static Parameter parameter(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      return static_cast<std::int64_t>(value);
    } else {
      return value;
    }
  }

  const Dialect dialect_;
  const std::unique_ptr<Engine> engine_;
};

// Rolls back unless committed. On a reading connection it gives several queries one snapshot. Transactions
// nest: an inner one can fail alone, and only the outermost commit reaches the disk.
class Transaction {
 public:
  explicit Transaction(Database& database) : engine_(*database.engine_) { engine_.begin(); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!committed_) engine_.roll_back();
  }

  // Once the outermost commit returns, the changes are durable. If it throws, they may or may not be.
  void commit() {
    engine_.commit();
    committed_ = true;
  }

 private:
  Engine& engine_;
  bool committed_ = false;
};

}  // namespace cotile
