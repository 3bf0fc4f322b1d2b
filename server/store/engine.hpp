#pragma once

// The interface that SQLite and PostgreSQL each implement. database.hpp documents the functions.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace cotile {

// The address of a PostgreSQL database, which several servers may share.
struct Postgres {
  // Throws std::invalid_argument, which never repeats the URL: it may hold a password.
  explicit Postgres(std::string connection_url);

  std::string url;
  // A random application_name for this process's connections, by which other nodes can end them.
  std::string process;
};

// An SQLite file, or PostgreSQL.
using StoreAddress = std::variant<std::filesystem::path, Postgres>;

// How error messages refer to the store.
inline std::string name_of(const StoreAddress& store) {
  const auto* file = std::get_if<std::filesystem::path>(&store);
  return file != nullptr ? file->string() : "The PostgreSQL database";
}

enum class Dialect : std::uint8_t { sqlite, postgres };

// Marks a parameter as bytes. Any other string is text.
struct Blob {
  std::string_view bytes;
};
struct Null {};
using Parameter = std::variant<Null, std::int64_t, std::string_view, Blob>;

enum class StoreAccess : std::uint8_t {
  read,
  write,
  // For a short change to a store in the current format while a server may be running on it. It never
  // creates, migrates or checkpoints, since SQLite can lose commits if two connections checkpoint.
  write_alongside,
};

class Cursor {
 public:
  virtual ~Cursor() = default;

  virtual bool next() = 0;
  [[nodiscard]] virtual bool is_null(int column) const = 0;
  [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
  [[nodiscard]] virtual std::string_view bytes(int column) const = 0;
};

class Engine {
 public:
  virtual ~Engine() = default;

  virtual void run(std::string_view sql, std::span<const Parameter> parameters) = 0;
  virtual std::unique_ptr<Cursor> query(std::string_view sql, std::span<const Parameter> parameters) = 0;
  virtual std::unique_ptr<Cursor> scan(std::string_view sql) = 0;
  virtual void take_global_lock() = 0;
  virtual void check_files() = 0;
  virtual void tidy_up() {}
  virtual void postpone_tidying() {}

  // These nest. A commit that throws must still be rolled back.
  virtual void begin() = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;
};

std::unique_ptr<Engine> open_engine(const std::filesystem::path& file, StoreAccess access);
std::unique_ptr<Engine> open_engine(const Postgres& database, StoreAccess access);

}  // namespace cotile
