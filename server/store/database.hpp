#pragma once

// The only door to the database engine. SQL that comes through it keeps to what SQLite and PostgreSQL share,
// with "?" for each parameter. Any failure of the engine or the disk is a std::runtime_error.

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <type_traits>
#include <variant>

namespace cotile {

// Marks a parameter as bytes. Any other string is text.
struct Blob {
  std::string_view bytes;
};

class Rows;

// One connection, for one thread at a time. A process has one that writes, and any number that read.
class Database {
 public:
  enum class Access : std::uint8_t { read, write };

  // The writer opens first, and creates the file if there is none. A file that is damaged, of another
  // program or of a newer format is left as it is, and the error says which.
  Database(const std::filesystem::path& file, Access access);
  ~Database();

  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // Parameters are integers, enums, text and Blobs. Each statement is prepared once.
  template <typename... Args>
  void run(std::string_view sql, const Args&... args) {
    run_with(sql, {parameter(args)...});
  }

  template <typename... Args>
  [[nodiscard]] Rows query(std::string_view sql, const Args&... args);

 private:
  friend class Rows;
  friend class Transaction;
  struct Connection;
  using Parameter = std::variant<std::int64_t, std::string_view, Blob>;

  template <typename Value>
  static Parameter parameter(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      return static_cast<std::int64_t>(value);
    } else {
      return value;
    }
  }

  void run_with(std::string_view sql, std::initializer_list<Parameter> parameters);
  Rows query_with(std::string_view sql, std::initializer_list<Parameter> parameters);

  std::unique_ptr<Connection> connection_;
};

// A query's answer, read a row at a time. Let it go before its transaction commits.
class Rows {
 public:
  ~Rows();

  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  // Moves to the first row, then to each later one. False after the last.
  [[nodiscard]] bool next();

  template <typename Integer = std::int64_t>
  [[nodiscard]] Integer integer(int column) const {
    return static_cast<Integer>(int64(column));
  }

  // Text or a blob, valid until the next row.
  [[nodiscard]] std::string_view bytes(int column) const;

 private:
  friend class Database;
  struct Cursor;

  explicit Rows(std::unique_ptr<Cursor> cursor);
  [[nodiscard]] std::int64_t int64(int column) const;

  std::unique_ptr<Cursor> cursor_;
};

template <typename... Args>
Rows Database::query(std::string_view sql, const Args&... args) {
  return query_with(sql, {parameter(args)...});
}

// Rolls back unless committed. On a reading connection it holds one moment's view across several queries.
// Transactions nest: an inner one can fail alone, and only the outermost commit reaches the disk.
class Transaction {
 public:
  explicit Transaction(Database& database);
  ~Transaction();

  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  // When the outermost returns, the changes are synced. If it throws, they may or may not be.
  void commit();

 private:
  Database& database_;
  bool outermost_;
  bool committed_ = false;
};

}  // namespace cotile
