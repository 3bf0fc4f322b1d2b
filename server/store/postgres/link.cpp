#include "server/store/postgres/link.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include <endian.h>
#include <fmt/core.h>
#include <netdb.h>
#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>

#include "server/store/clock.hpp"
#include "server/store/outages.hpp"

namespace cotile::postgres {
namespace {

constexpr int unanswered_max = 4'096;  // More than a usual checkpoint has statements.
constexpr int session_timeout_ms = 3'000;
constexpr int binary = 1;
constexpr Oid bigint_type = 20;
constexpr Oid bytea_type = 17;
constexpr Oid inferred_type = 0;

constexpr const char* session_settings = R"sql(
SET search_path = cotile;
-- Every query has its index. A plan that was made while a table was small would go on without it.
SET enable_seqscan = off;
SET jit = off;
-- The locks of a connection that the network has cut end in seconds, in place of hours.
SET tcp_keepalives_idle = 2;
SET tcp_keepalives_interval = 1;
SET tcp_keepalives_count = 3;
-- A backend that waits for a lock then notices a disconnect. Otherwise they pile up while a standby is down.
SET client_connection_check_interval = '1s';
-- Commits must be durable. Set even if it is already right, so that reloading the server's settings cannot change it.
SELECT set_config('synchronous_commit',
  CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);
-- A warning is the only sign that a commit has not reached a synchronous standby.
SET client_min_messages = warning;
-- Another connection finds this only if a pooler shares the session.
SET cotile.in_use = 'yes';
)sql";

PGconn* connect(const Postgres& database) {
  // Options in the URL override those listed before "dbname".
  const std::initializer_list<std::pair<const char*, const char*>> options{
      {"connect_timeout", "3"},
      {"keepalives_idle", "2"},
      {"keepalives_interval", "1"},
      {"keepalives_count", "3"},
      {"tcp_user_timeout", "5000"},
      {"target_session_attrs", "read-write"},
      {"dbname", database.url.c_str()},
      {"application_name", database.process.c_str()},
      {nullptr, nullptr}};
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : options) {
    keys.push_back(key);
    values.push_back(value);
  }
  return PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1);
}

std::string with_numbered_parameters(std::string_view sql) {
  std::string numbered;
  int count = 0;
  for (const char letter : sql) {
    if (letter == '?') {
      numbered += fmt::format("${}", ++count);
    } else {
      numbered += letter;
    }
  }
  return numbered;
}

// Parameters as libpq takes them.
struct Arguments {
  explicit Arguments(std::span<const Parameter> parameters) : formats(parameters.size(), binary) {
    integers.reserve(parameters.size());  // `values` points into it.
    for (const Parameter& parameter : parameters) std::visit([this](auto value) { add(value); }, parameter);
  }

  void add(Null /*null*/) { add(inferred_type, nullptr, 0); }
  void add(Blob blob) { add(blob.bytes); }
  void add(std::string_view bytes) { add(bytea_type, bytes.empty() ? "" : bytes.data(), bytes.size()); }
  void add(std::int64_t integer) {
    const std::uint64_t& big_endian = integers.emplace_back(htobe64(static_cast<std::uint64_t>(integer)));
    add(bigint_type, reinterpret_cast<const char*>(&big_endian), sizeof big_endian);
  }
  void add(Oid type, const char* value, std::size_t length) {
    types.push_back(type);
    values.push_back(value);
    lengths.push_back(static_cast<int>(length));
  }

  std::vector<int> formats;
  std::vector<std::uint64_t> integers;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
};

// Whether the SQLSTATE means a broken connection, a lack of disk or connections, a shutdown, or a demoted
// primary.
bool is_outage(std::string_view state) {
  constexpr std::array<std::string_view, 4> outages{"08", "53", "57P", "25006"};
  return std::ranges::any_of(outages, [state](std::string_view start) { return state.starts_with(start); });
}

// Advice for the SQLSTATEs that come from how the database was set up.
std::string_view remedy_for(std::string_view state) {
  if (state == "42501") return ". Use a role that owns the database, or the schema \"cotile\" in it.";
  if (state == "42P01") return ". Check the URL: a database holds no store until a server has started on it.";
  return {};
}

// Logs at most once a minute, since every retrying client hits the same outage.
[[noreturn]] void throw_outage(const std::string& cause) {
  static std::atomic<Clock::time_point> quiet_until;
  Clock::time_point due = quiet_until;
  const Clock::time_point now = Clock::now();
  if (now >= due && quiet_until.compare_exchange_strong(due, now + std::chrono::minutes(1))) {
    spdlog::warn("A use of PostgreSQL failed: {}", cause);
  }

  throw DatabaseUnavailable(cause);
}

std::string local_host_of(int socket) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t length = sizeof storage;
  if (getsockname(socket, address, &length) != 0 || address->sa_family == AF_UNIX) return {};
  std::array<char, NI_MAXHOST> host{};
  getnameinfo(address, length, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  return host.data();
}

}  // namespace

Link::Link(const Postgres& database, Database::Access access) {
  connection_.reset(connect(database));
  if (PQstatus(connection_.get()) != CONNECTION_OK) fail(nullptr);
  socket_.emplace(PQsocket(connection_.get()));
  PQsetNoticeReceiver(connection_.get(), on_notice, this);
  set_up_session(access);
  PQenterPipelineMode(connection_.get());
}

// The warning is recognised by its source function, since its text depends on the server's language and its
// SQLSTATE is generic.
void Link::on_notice(void* link, const PGresult* notice) {
  const char* source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
  if (source != nullptr && std::string_view(source) == "SyncRepWaitForLSN") {
    static_cast<Link*>(link)->unreplicated_ = true;
  }
}

// A timeout is needed because a pooler with a full pool accepts the connection, and then blocks its first
// query.
Result Link::query_with_deadline(const std::string& sql) {
  if (PQsendQuery(connection_.get(), sql.c_str()) == 0) fail(nullptr);
  Result last(nullptr, PQclear);
  for (;;) {
    while (PQisBusy(connection_.get()) != 0) {
      pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
      if (poll(&socket, 1, session_timeout_ms) == 0) {
        throw_outage(
            fmt::format("it took a connection but gave it no session within {} seconds. Behind a pooler such "
                        "as PgBouncer, make the pool (default_pool_size) 20 for each node",
                        session_timeout_ms / 1'000));
      }
      if (PQconsumeInput(connection_.get()) == 0) fail(nullptr);
    }
    Result result(PQgetResult(connection_.get()), PQclear);
    if (!result) return last;
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) fail(result.get());
    last = std::move(result);
  }
}

void Link::set_up_session(Database::Access access) {
  const Result shared = query_with_deadline("SELECT WHERE current_setting('cotile.in_use', true) = 'yes'");
  if (PQntuples(shared.get()) > 0) {
    throw_outage(
        "a pooler shares one session among several connections. Set PgBouncer's pool_mode to session, and "
        "keep its default server_reset_query");
  }
  query_with_deadline(
      fmt::format("{} SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL {}", session_settings,
                  access == Database::Access::read ? "REPEATABLE READ, READ ONLY" : "READ COMMITTED"));
}

// Asks the database, which sees through NAT. Behind a pooler it would report the pooler's address, so the
// socket's own is used. A pooler is detected by its made-up backend process id.
std::string Link::own_host() {
  send_once(fmt::format("SELECT host(inet_client_addr()) WHERE pg_backend_pid() = {}",
                        PQbackendPID(connection_.get())));
  if (const Result seen = await(); PQntuples(seen.get()) > 0) return PQgetvalue(seen.get(), 0, 0);
  return local_host_of(PQsocket(connection_.get()));
}

void Link::send(std::string_view sql, std::span<const Parameter> parameters) {
  if (unanswered_ >= unanswered_max) await();
  const Arguments arguments(parameters);
  const std::string& name = prepared(sql, arguments.types);
  count_sent(PQsendQueryPrepared(connection_.get(), name.c_str(), static_cast<int>(parameters.size()),
                                 arguments.values.data(), arguments.lengths.data(), arguments.formats.data(),
                                 binary));
}

void Link::send_once(const std::string& sql) {
  count_sent(
      PQsendQueryParams(connection_.get(), sql.c_str(), 0, nullptr, nullptr, nullptr, nullptr, binary));
}

// Waits for the result, because an earlier failure in the pipeline would leave the statement unprepared.
const std::string& Link::prepared(std::string_view sql, std::span<const Oid> types) {
  if (const auto found = names_by_sql_.find(sql); found != names_by_sql_.end()) return found->second;
  std::string name = fmt::format("cotile_{}", names_by_sql_.size());
  count_sent(PQsendPrepare(connection_.get(), name.c_str(), with_numbered_parameters(sql).c_str(),
                           static_cast<int>(types.size()), types.data()));
  await();
  return names_by_sql_.emplace(sql, std::move(name)).first->second;
}

void Link::count_sent(int accepted) {
  if (accepted == 0) fail(nullptr);
  ++unanswered_;
}

Result Link::await() {
  Answers answers = read_answers();
  if (std::exchange(unreplicated_, false)) {
    throw_outage("a commit's wait for a synchronous standby was cancelled, so a failover could lose it");
  }
  if (answers.first_failure) fail(answers.first_failure.get());
  return std::move(answers.last);
}

void Link::skip_answers() {
  if (unanswered_ > 0) read_answers();
}

// Reads up to the sync point: outside a transaction, a statement's commit can fail after its result has
// arrived.
Link::Answers Link::read_answers() {
  unanswered_ = 0;
  if (PQpipelineSync(connection_.get()) == 0) fail(nullptr);
  Answers answers;
  for (bool after_null = false; !is_broken();) {
    Result result(PQgetResult(connection_.get()), PQclear);
    // One null follows each statement's result. Two in a row mean that a write failed.
    broken_ = std::exchange(after_null, !result) && !result;
    if (!result) continue;
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_PIPELINE_SYNC) return answers;
    if (status == PGRES_FATAL_ERROR && !answers.first_failure) {
      answers.first_failure = std::move(result);
    } else {
      answers.last = std::move(result);
    }
  }
  fail(answers.first_failure.get());
}

bool Link::is_broken() const {
  return broken_ || PQstatus(connection_.get()) != CONNECTION_OK;
}

// If an idle connection is readable, the server is closing it.
bool Link::is_dead() const {
  pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
  return is_broken() || poll(&socket, 1, 0) != 0;
}

void Link::fail(const PGresult* result) const {
  const std::string_view lines =
      result != nullptr ? PQresultErrorMessage(result) : PQerrorMessage(connection_.get());
  const std::string message(lines.substr(0, lines.find('\n')));
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  if (state == nullptr || is_outage(state) || is_broken()) throw_outage(message);
  throw std::runtime_error(fmt::format("PostgreSQL says: {}{}", message, remedy_for(state)));
}

}  // namespace cotile::postgres
