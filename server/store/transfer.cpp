#include "cotile/store/transfer.hpp"

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cotile/store/database.hpp"

namespace cotile {
namespace {

struct Table {
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::string> types;  // As SQLite has them.
  bool numbers_its_rows = false;
};

// SQLite has just the tables that hold a team's work.
std::vector<Table> tables_in(Database& sqlite) {
  std::vector<Table> tables;
  Rows rows = sqlite.query(
      "SELECT name, sql LIKE '%AUTOINCREMENT%' FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE "
      "'sqlite%'");
  while (rows.next()) {
    Table table{.name = std::string(rows.bytes(0)), .numbers_its_rows = rows.integer<bool>(1)};
    for (Rows columns = sqlite.query("SELECT name, type FROM pragma_table_info(?)", table.name);
         columns.next();) {
      table.columns.emplace_back(columns.bytes(0));
      table.types.emplace_back(columns.bytes(1));
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

Parameter value_in(const Rows& rows, int column, std::string_view type) {
  if (rows.is_null(column)) return Null();
  if (type == "INTEGER") return rows.integer(column);
  if (type == "TEXT") return rows.bytes(column);
  return Blob{rows.bytes(column)};
}

struct HashValue {
  std::size_t operator()(Null /*null*/) const { return 0; }
  std::size_t operator()(std::int64_t integer) const { return (*this)(std::to_string(integer)); }
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
  std::size_t operator()(Blob blob) const { return (*this)(blob.bytes); }
};

// Gives a checksum of the rows that does not depend on their order.
std::size_t for_each_row(Database& database, const Table& table, const std::stop_token& stop,
                         const std::function<void(std::span<const Parameter>)>& visit) {
  std::size_t checksum = 0;
  Rows rows = database.scan(fmt::format("SELECT {} FROM {}", fmt::join(table.columns, ", "), table.name));
  while (rows.next()) {
    if (stop.stop_requested()) throw std::runtime_error("Copying was stopped.");
    std::vector<Parameter> values;
    std::string hashes;
    for (const std::string& type : table.types) {
      values.push_back(value_in(rows, static_cast<int>(values.size()), type));
      hashes += std::to_string(std::visit(HashValue(), values.back())) + ' ';
    }
    checksum += HashValue()(hashes);
    visit(values);
  }
  return checksum;
}

void transfer_table(Database& from, Database& to, const Table& table, const std::stop_token& stop) {
  const std::vector<char> marks(table.columns.size(), '?');
  const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name,
                                         fmt::join(table.columns, ", "), fmt::join(marks, ", "));
  const std::size_t sent = for_each_row(from, table, stop, [&](auto values) { to.run_with(insert, values); });
  if (for_each_row(to, table, stop, [](auto /*values*/) {}) != sent) {
    throw std::runtime_error(fmt::format("The copy of the table {} differs from the original.", table.name));
  }
  // SQLite goes on from the highest id by itself.
  if (table.numbers_its_rows && to.dialect() == Dialect::postgres) {
    to.run(fmt::format("SELECT setval(pg_get_serial_sequence('{0}', 'id'), max(id)) FROM {0}", table.name));
  }
}

}  // namespace

void transfer_store(Database& from, Database& to, const std::stop_token& stop) {
  if (to.query("SELECT 1 FROM members UNION ALL SELECT 1 FROM maps LIMIT 1").next()) {
    throw std::runtime_error(
        "The database already holds a store, which was left as it is. Use one on which no server has "
        "started.");
  }
  for (const Table& table : tables_in(from.dialect() == Dialect::sqlite ? from : to)) {
    transfer_table(from, to, table, stop);
  }
}

}  // namespace cotile
