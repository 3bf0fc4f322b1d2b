#include <exception>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "common/base/bytes.hpp"
#include "server/store/database.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/link.hpp"
#include "server/store/postgres/migration.hpp"

namespace cotile {
namespace {

using postgres::Link;
using postgres::Result;

constexpr int scanned_rows_at_once = 32;

// A result that has arrived in full, so the connection is free for other queries while it is read.
class BufferedResult : public Cursor {
 public:
  explicit BufferedResult(Result result) : result_(std::move(result)) {}

  bool next() override { return ++row_ < PQntuples(result_.get()); }

  [[nodiscard]] bool is_null(int column) const override {
    return PQgetisnull(result_.get(), row_, column) != 0;
  }

  // Big-endian. Only a BIGINT, which fills all the bytes, is ever negative here.
  [[nodiscard]] std::int64_t integer(int column) const override {
    return static_cast<std::int64_t>(big_endian(bytes(column)));
  }

  [[nodiscard]] std::string_view bytes(int column) const override {
    return {PQgetvalue(result_.get(), row_, column),
            static_cast<std::size_t>(PQgetlength(result_.get(), row_, column))};
  }

 protected:
  void replace_result(Result result) {
    result_ = std::move(result);
    row_ = -1;
  }

 private:
  Result result_;
  int row_ = -1;
};

class Scan final : public BufferedResult {
 public:
  Scan(Link& link, std::string_view sql) : BufferedResult(Result(nullptr, PQclear)), link_(link) {
    link_.send_once(fmt::format("DECLARE scanned NO SCROLL CURSOR FOR {}", sql));
  }

  bool next() override {
    if (BufferedResult::next()) return true;
    link_.send_once(fmt::format("FETCH {} FROM scanned", scanned_rows_at_once));
    replace_result(link_.await());
    if (BufferedResult::next()) return true;
    link_.send_once("CLOSE scanned");
    return false;
  }

 private:
  Link& link_;
};

class PostgresEngine final : public Engine {
 public:
  PostgresEngine(Postgres database, Database::Access access) : connection_(std::move(database), access) {}

  void run(std::string_view sql, std::span<const Parameter> parameters) override {
    Link& link = usable_link();
    link.send(sql, parameters);
    if (depth_ == 0) link.await();
  }

  std::unique_ptr<Cursor> query(std::string_view sql, std::span<const Parameter> parameters) override {
    Link& link = usable_link();
    link.send(sql, parameters);
    return std::make_unique<BufferedResult>(link.await());
  }

  std::unique_ptr<Cursor> scan(std::string_view sql) override {
    return std::make_unique<Scan>(usable_link(), sql);
  }

  // The key is "CoTl" in ASCII.
  void take_global_lock() override { run("SELECT pg_advisory_xact_lock(1131369580)", {}); }

  void check_files() override {}  // Only SQLite has files to check.

  // Each depth has its own savepoint name. Otherwise, if a failure skipped creating one, the rollback would
  // go to the enclosing one.
  void begin() override {
    usable_link().send_once(depth_ == 0 ? "BEGIN" : fmt::format("SAVEPOINT depth_{}", depth_ + 1));
    ++depth_;
  }

  // An inner commit also waits for the results, so that a failure is thrown in the transaction that caused
  // it.
  void commit() override {
    Link& link = usable_link();
    link.send_once(depth_ == 1 ? "COMMIT" : fmt::format("RELEASE depth_{}", depth_));
    if (std::string_view(PQcmdStatus(link.await().get())) == "ROLLBACK") {
      throw std::runtime_error("The transaction was rolled back by an earlier failure.");
    }
    --depth_;
  }

  void roll_back() noexcept override {
    try {
      Link& link = usable_link();
      link.skip_answers();
      link.send_once(depth_ == 1 ? "ROLLBACK" : fmt::format("ROLLBACK TO depth_{}", depth_));
      if (depth_ > 1) link.send_once(fmt::format("RELEASE depth_{}", depth_));
      link.await();
    } catch (const std::exception&) {
      // The enclosing transaction will now fail as a whole. If there is none, disconnecting rolls this one
      // back.
      if (depth_ == 1) connection_.hang_up();
    }
    --depth_;
  }

 private:
  Link& usable_link() { return depth_ == 0 ? connection_.live_link() : connection_.same_link(); }

  postgres::Connection connection_;
  int depth_ = 0;  // How many transactions are nested.
};

}  // namespace

std::unique_ptr<Engine> open_engine(const Postgres& database, Database::Access access) {
  if (access == Database::Access::write_alongside) require_current_format(database);
  return std::make_unique<PostgresEngine>(database, access);
}

}  // namespace cotile
