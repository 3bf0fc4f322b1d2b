#include "cotile/host/store_threads.hpp"

#include <exception>
#include <future>
#include <memory>
#include <utility>

#include "cotile/store/map_store.hpp"

namespace cotile {
namespace {

// In a transaction of its own within the group's, so that it can fail alone.
Writer::Failure write_one(Database& database, const Commit& commit) {
  try {
    Transaction transaction(database);
    if (!write_commit(database, commit))
      return "it has been deleted or opened elsewhere, or an undo has met the limit on history";
    transaction.commit();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

Workers::Workers(int count, const std::filesystem::path& file, Database::Access access) {
  for (int index = 0; index < count; ++index) {
    Database& database = databases_.emplace_back(file, access);
    threads_.emplace_back([this, &database](const std::stop_token& stop) { serve(stop, database); });
  }
}

void Workers::run(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  job_added_.notify_one();
}

void Workers::serve(const std::stop_token& stop, Database& database) {
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!job_added_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(database);
  }
}

Writer::Writer(const std::filesystem::path& file) : thread_(1, file, Database::Access::write) {}

void Writer::commit(Commit commit, Done done) {
  std::unique_lock lock(mutex_);
  const bool starts_group = waiting_.empty();
  waiting_.push_back({.commit = std::move(commit), .done = std::move(done)});
  lock.unlock();
  if (starts_group) thread_.run([this](Database& database) { write_waiting(database); });
}

void Writer::write_waiting(Database& database) {
  std::unique_lock lock(mutex_);
  std::vector<Waiting> group = std::exchange(waiting_, {});
  lock.unlock();

  try {
    Transaction transaction(database);
    for (Waiting& waiting : group) waiting.failure = write_one(database, waiting.commit);
    transaction.commit();
  } catch (const std::exception& error) {
    for (Waiting& waiting : group) waiting.failure = waiting.failure.value_or(error.what());
  }
  for (const Waiting& waiting : group) waiting.done(waiting.failure);
}

void Writer::write(const std::function<void(Database&)>& change) {
  const auto task = std::make_shared<std::packaged_task<void(Database&)>>([&change](Database& database) {
    Transaction transaction(database);
    change(database);
    transaction.commit();
  });
  std::future<void> outcome = task->get_future();
  thread_.run([task](Database& database) { (*task)(database); });
  outcome.get();
}

}  // namespace cotile
