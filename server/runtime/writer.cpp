#include "server/runtime/writer.hpp"

#include <algorithm>
#include <exception>
#include <future>
#include <memory>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/store/clock.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/outages.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {
namespace {

constexpr std::chrono::seconds sharing_lasts{5};
constexpr std::chrono::seconds probe_interval{1};
// A disk that keeps filling up is logged at most this often.
constexpr std::chrono::minutes log_interval{1};

// In a transaction of its own within the group's, so that it can fail alone.
Writer::Failure write_one(Database& database, const Commit& commit) {
  try {
    Transaction transaction(database);
    if (!write_commit(database, commit)) {
      return StoreFailure{
          .message = "it has been deleted or opened elsewhere, or an undo has met the limit on history"};
    }
    transaction.commit();
    return std::nullopt;
  } catch (const DiskError&) {
    throw;
  } catch (const std::exception& error) {
    return failure_of(error);
  }
}

bool is_checkpoint(const Commit& commit) {
  return std::holds_alternative<stored::Checkpoint>(commit.content);
}

bool is_trimming(const Commit& commit) {
  return is_checkpoint(commit) && commit.modified_ms == 0;
}

}  // namespace

Writer::Writer(const StoreAddress& store, Events events)
    : events_(std::move(events)),
      on_postgres_(std::holds_alternative<Postgres>(store)),
      thread_(on_postgres_ ? 2 : 1, store, Database::Access::write) {
  if (on_postgres_) {
    changes_thread_.emplace(1, store, Database::Access::write);
  } else {
    prober_ = std::jthread([this](const std::stop_token& stop) {
      while (sleep_unless_stopped(stop, probe_interval))
        thread_.run([this](Database& database) { probe(database); });
    });
  }
}

void Writer::commit(Commit commit, Done done) {
  note_commit(commit.map);
  if (is_checkpoint(commit)) ++checkpoints_;
  Waiting waiting{.commit = std::move(commit), .done = std::move(done)};
  if (on_postgres_ && only_appends(waiting.commit)) {
    queue_append(std::move(waiting));
  } else {
    queue_write(std::move(waiting));
  }
}

void Writer::note_commit(MapId map) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(last_map_, map).value_or(map) != map) shared_until_ = Clock::now() + sharing_lasts;
}

bool Writer::serves_only(MapId map) const {
  const std::scoped_lock lock(mutex_);
  return last_map_ == map && Clock::now() >= shared_until_;
}

// These groups are all the server's own jobs, so they take one thread at most, and leave the other to
// appends.
void Writer::queue_write(Waiting waiting) {
  std::unique_lock lock(mutex_);
  const bool starts_group = waiting_.empty();
  waiting_.push_back(std::move(waiting));
  lock.unlock();
  if (starts_group) thread_.run([this](Database& database) { write_waiting(database); }, server_itself);
}

// Each group is a job of its first map, so that two can run at once.
void Writer::queue_append(Waiting waiting) {
  const JobOwner map = raw(waiting.commit.map);
  std::unique_lock lock(mutex_);
  const bool starts_group = waiting_appends_.empty();
  waiting_appends_.push_back(std::move(waiting));
  lock.unlock();
  if (starts_group) thread_.run([this](Database& database) { append_waiting(database); }, map);
}

void Writer::write_waiting(Database& database) {
  std::unique_lock lock(mutex_);
  std::vector<Waiting> group = std::exchange(waiting_, {});
  lock.unlock();

  // A trimming uses up its room's spare time, so tidying waits until after the next commit.
  const bool trims = std::ranges::any_of(group, is_trimming, &Waiting::commit);
  if (trims) database.postpone_tidying();
  try {
    Transaction transaction(database);
    for (Waiting& waiting : group) waiting.failure = write_one(database, waiting.commit);
    transaction.commit();
  } catch (const std::exception& error) {
    if (const auto* disk_error = dynamic_cast<const DiskError*>(&error)) report(*disk_error);
    for (Waiting& waiting : group) waiting.failure = waiting.failure.value_or(failure_of(error));
  }
  for (const Waiting& waiting : group) {
    if (is_checkpoint(waiting.commit)) --checkpoints_;
    waiting.done(waiting.failure);
  }
  if (!trouble() && !trims) database.tidy_up();
}

// The whole transaction takes one round trip.
void Writer::append_waiting(Database& database) {
  std::unique_lock lock(mutex_);
  std::vector<Waiting> group = std::exchange(waiting_appends_, {});
  lock.unlock();

  Failure failure;
  try {
    Transaction transaction(database);
    for (const Waiting& waiting : group) append_commit(database, waiting.commit);
    transaction.commit();
  } catch (const DatabaseUnavailable& outage) {
    failure = failure_of(outage);
  } catch (const std::exception&) {
    // The database has refused one of them, and kept none. Written one by one, that one fails alone.
    for (Waiting& waiting : group) queue_write(std::move(waiting));
    return;
  }
  for (const Waiting& waiting : group) waiting.done(failure);
}

void Writer::write(const std::function<void(Database&)>& change) {
  // The exception is kept outside the std::future, which the writing thread may be the last to drop.
  // ThreadSanitizer cannot see an exception's reference count, and would report that as a race.
  std::exception_ptr failure;
  auto finished = std::make_shared<std::promise<void>>();
  std::future<void> outcome = finished->get_future();
  write(change, [&failure, finished = std::move(finished)](std::exception_ptr thrown) {
    failure = std::exchange(thrown, nullptr);
    finished->set_value();
  });
  outcome.get();
  if (failure) std::rethrow_exception(failure);
}

void Writer::write(const std::function<void(Database&)>& change,
                   std::function<void(std::exception_ptr)> done) {
  (changes_thread_ ? *changes_thread_ : thread_)
      .run([this, &change, done = std::move(done)](Database& database) {
        std::exception_ptr failure;
        try {
          Transaction transaction(database);
          database.take_global_lock();
          change(database);
          transaction.commit();
        } catch (const DiskError& error) {
          report(error);
          failure = std::current_exception();
        } catch (...) {
          failure = std::current_exception();
        }
        done(std::move(failure));
      });
}

std::optional<std::string> Writer::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

void Writer::report(const DiskError& error) {
  if (store_failed_) return;
  std::unique_lock lock(mutex_);
  const bool is_news = !std::exchange(trouble_, error.what());
  lock.unlock();

  if (dynamic_cast<const FatalDiskError*>(&error) != nullptr) {
    spdlog::error("{}", error.cause());
    store_failed_ = true;
    if (events_.store_failed) events_.store_failed();
  } else if (is_news && Clock::now() >= quiet_until_) {
    spdlog::error("{}", error.cause());
    trouble_logged_ = true;
    quiet_until_ = Clock::now() + log_interval;
  }
}

// Even an idle server must notice a lost file, while it can still save what the file held.
void Writer::probe(Database& database) {
  if (store_failed_) return;
  try {
    database.check_files();
    if (!trouble()) return;
    probe_for_space(database);
    std::unique_lock lock(mutex_);
    trouble_.reset();
    lock.unlock();
    if (std::exchange(trouble_logged_, false)) spdlog::info("The disk takes writes again, and edits resume");
    if (events_.space_returned) events_.space_returned();
  } catch (const DiskError& error) {
    report(error);
  } catch (const std::exception& error) {
    spdlog::debug("Could not try the disk for space: {}", error.what());
  }
}

}  // namespace cotile
